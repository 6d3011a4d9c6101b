package org.polyring.schemes.internal.algebra;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/**
 * A ciphertext inside the library. Its body may have more primes than its level, and several values
 * may share one body.
 *
 * @param origin present if this is a fraction of a total, as a mean is
 */
public record Value(Shape shape, Body body, @Nullable Origin origin) {
  /** The total, with a body that is never released, and the number that it was multiplied by. */
  public record Origin(Value total, double factor) {}

  public Value(Shape shape, Body body) {
    this(shape, body, null);
  }

  public Contents contents() {
    return shape.contents();
  }

  public Slots slots() {
    return shape.slots();
  }

  public int level() {
    return shape.level();
  }

  public int size() {
    return shape.size();
  }

  public double scale() {
    return shape.scale();
  }

  public NoiseEstimate noise() {
    return shape.noise();
  }

  /** The polynomials on the host, only to be read. */
  public List<NttPoly> polynomials(Chain chain) {
    return body.read(chain.ring(level()));
  }
}
