package org.polyring.encoding;

import org.polyring.internal.Limits;

/**
 * The order of the slots of x^N + 1, and the automorphisms that move them. With generator g, slot i
 * holds the value at the root's power g^i. Immutable and thread-safe.
 */
public final class Rotations {
  private final int degree;
  private final int generator;

  private Rotations(int degree, int generator) {
    this.degree = degree;
    this.generator = generator;
  }

  /** SEAL's order, with generator 3. */
  public static Rotations of(int degree) {
    return of(degree, 3);
  }

  /**
   * The order of a chosen generator. Lattigo and OpenFHE use 5.
   *
   * @param degree a power of two from 2 to 2^20
   * @param generator 3 or 5 modulo 8: the numbers that, with -1, generate all odd residues
   */
  public static Rotations of(int degree, int generator) {
    if (degree < 2 || degree > Limits.MAX_DEGREE || Integer.bitCount(degree) != 1) {
      throw new IllegalArgumentException("degree is %d; slots need a power of two from 2 to %d"
          .formatted(degree, Limits.MAX_DEGREE));
    }
    if ((generator & 7) != 3 && (generator & 7) != 5) {
      throw new IllegalArgumentException(
          "generator %d does not reach every slot; it must be 3 or 5 modulo 8"
              .formatted(generator));
    }
    return new Rotations(degree, generator);
  }

  /** N, the degree of the ring. */
  public int degree() {
    return degree;
  }

  /**
   * The exponent, in [1, 2N), of the automorphism that rotates left: slot i receives slot i + step,
   * within a row of N/2. A negative step rotates right, and step 0 gives 1, the identity.
   */
  public int element(int step) {
    // Products wrap modulo 2^32, of which 2N is a divisor.
    int power = 1;
    int square = generator;
    for (int bits = Math.floorMod(step, degree / 2); bits != 0; bits >>= 1) {
      if ((bits & 1) != 0) {
        power *= square;
      }
      square *= square;
    }
    return power & (2 * degree - 1);
  }

  /** The exponent 2N - 1, which conjugates complex slots and swaps the two rows of integer slots. */
  public int conjugation() {
    return 2 * degree - 1;
  }

  @Override
  public String toString() {
    return "rotations of degree %d with generator %d".formatted(degree, generator);
  }
}
