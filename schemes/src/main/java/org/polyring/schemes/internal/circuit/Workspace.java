package org.polyring.schemes.internal.circuit;

import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.Rescale;

/**
 * What long computations on a chain reuse from call to call: buffers, and divisions by several
 * limbs. The collector may take idle buffers back. They hold only ciphertexts, so they are not
 * wiped. Thread-safe.
 */
public final class Workspace {
  private record Division(Ring from, int kept) {}

  private final Deque<SoftReference<NttPoly>> idle = new ConcurrentLinkedDeque<>();
  private final Map<Division, Rescale> divisions = new ConcurrentHashMap<>();

  /** Starts one computation on up to so many limbs, on one thread. The chain is always the same. */
  public Lease open(ModulusChain chain, int limbs) {
    return new Lease(chain, chain.keySwitch(limbs).extendedRing());
  }

  /** The buffers of one computation. Closing it returns those that are still out. */
  public final class Lease implements AutoCloseable {
    private final ModulusChain chain;
    private final Ring widest;
    private final IdentityHashMap<NttPoly, NttPoly> buffers = new IdentityHashMap<>();

    private Lease(ModulusChain chain, Ring widest) {
      this.chain = chain;
      this.widest = widest;
    }

    public ModulusChain chain() {
      return chain;
    }

    /** A polynomial with any contents, in a ring or an extended ring of the chain. */
    public NttPoly take(Ring ring) {
      NttPoly buffer = null;
      while (buffer == null || buffer.ring().limbCount() < widest.limbCount()) {
        SoftReference<NttPoly> reference = idle.poll();
        buffer = reference == null ? widest.zeroNtt() : reference.get();
      }
      NttPoly view = buffer.restrict(ring);
      buffers.put(view, buffer);
      return view;
    }

    public List<NttPoly> take(Ring ring, int count) {
      return Stream.generate(() -> take(ring)).limit(count).toList();
    }

    /** Returns polynomials early. Those that this lease did not give are left alone. */
    public void release(List<NttPoly> views) {
      for (NttPoly view : views) {
        NttPoly buffer = buffers.remove(view);
        if (buffer != null) {
          idle.push(new SoftReference<>(buffer));
        }
      }
    }

    /** Divides by all limbs but the first {@code kept}, rounding once, and releases the parts. */
    public List<NttPoly> divide(List<NttPoly> parts, int kept) {
      Rescale rescale = divisions.computeIfAbsent(
          new Division(parts.get(0).ring(), kept),
          key -> Rescale.of(key.from, key.from.limbCount() - kept));
      List<NttPoly> quotients = parts.stream()
          .map(part -> rescale.apply(part, take(rescale.outputRing())))
          .toList();
      release(parts);
      return quotients;
    }

    @Override
    public void close() {
      release(List.copyOf(buffers.keySet()));
    }
  }
}
