package org.polyring;

import java.util.List;

/**
 * A fixed operand, such as a key, made by {@link Poly#prepare} for {@link
 * Poly#multiply(PreparedPoly)}. It also serves every sub-basis of its ring.
 *
 * <p>In a word or RNS ring modulo x^N ± 1 with N a power of two, it is transformed in advance, which
 * saves one transform in three. In other rings it is a plain copy. Thread-safe until it is wiped.
 */
public final class PreparedPoly {
  private final PreparedMatrix matrix;

  PreparedPoly(Poly value) {
    matrix = PreparedMatrix.of(List.of(List.of(value)));
  }

  /** The ring that it was prepared in. */
  public Ring ring() {
    return matrix.ring();
  }

  void multiply(Poly a, Poly out) {
    matrix.multiplyEntry(a, out);
  }

  /** Overwrites the operand with zero. */
  public void wipe() {
    matrix.wipe();
  }

  @Override
  public String toString() {
    return "PreparedPoly in " + ring();
  }
}
