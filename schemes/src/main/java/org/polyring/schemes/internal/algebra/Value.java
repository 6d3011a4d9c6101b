package org.polyring.schemes.internal.algebra;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.engine.Body;
import org.polyring.schemes.internal.rules.Shape;

/**
 * A ciphertext inside the library. Its body may have more primes than its level, and several values
 * may share one body.
 */
public record Value(Shape shape, Body body) {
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
