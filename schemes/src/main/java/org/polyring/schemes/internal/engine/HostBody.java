package org.polyring.schemes.internal.engine;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.polyring.NttPoly;
import org.polyring.Ring;

/** Polynomials on the Java heap. */
public final class HostBody implements Body {
  private final List<NttPoly> parts;

  /** Whether the memory may still be used again: it was neither lent nor released. */
  private final AtomicBoolean owned = new AtomicBoolean(true);

  /** Takes over the polynomials. */
  public HostBody(List<NttPoly> parts) {
    this.parts = parts;
  }

  /** Polynomials that a user may hold too. */
  public static HostBody lent(List<NttPoly> parts) {
    var body = new HostBody(parts);
    body.owned.set(false);
    return body;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // An equal ring may have another executor.
  public List<NttPoly> read(Ring ring) {
    return parts.get(0).ring() == ring
        ? parts
        : parts.stream().map(part -> part.restrict(ring)).toList();
  }

  @Override
  public List<NttPoly> lend(Ring ring) {
    owned.set(false);
    return read(ring);
  }

  /** With all their primes. They are only to be read. */
  public List<NttPoly> polynomials() {
    return parts;
  }

  /** Whether a user may write the polynomials, so that no copy of them stays true. */
  public boolean isLent() {
    return !owned.get();
  }

  void releaseTo(RowPool pool) {
    if (owned.getAndSet(false)) {
      pool.give(parts);
    }
  }
}
