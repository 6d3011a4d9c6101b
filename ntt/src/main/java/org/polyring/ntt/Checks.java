package org.polyring.ntt;

/** The argument checks that the public classes share. */
final class Checks {
  static final int MAX_DEGREE = 1 << 20;

  private Checks() {}

  static void degree(int degree) {
    if (degree < 1 || degree > MAX_DEGREE || Integer.bitCount(degree) != 1) {
      throw new IllegalArgumentException(
          "degree " + degree + " must be a power of two from 1 to " + MAX_DEGREE);
    }
  }

  /** Checks that q is a prime with roots of unity of this order. */
  static void hasRoots(long q, int order) {
    if (!NttPrimes.isPrime(q)) {
      throw new IllegalArgumentException(
          "modulus " + q + " is not prime; choose one with NttPrimes.find");
    }
    if ((q - 1) % order != 0) {
      throw new IllegalArgumentException("modulus " + q + " is " + q % order + " mod " + order
          + ", but a root of unity of order " + order + " needs 1; choose one with NttPrimes.find");
    }
  }

  static void length(String name, long[] array, int expected) {
    if (array.length != expected) {
      throw new IllegalArgumentException(
          name + " has " + array.length + " entries, but must have " + expected);
    }
  }
}
