package org.polyring.schemes.internal.chain;

/** What a scheme tells the {@link Search}. */
public interface Sizing {
  /**
   * Limits on the choice of the degree and of P.
   *
   * @param mostDigits in a key switch, before the next degree is preferred
   * @param marginBits by how much a chosen P must exceed a digit
   */
  record Limits(int leastDegree, int mostDigits, int marginBits) {
    public static final Limits USUAL = new Limits(Request.MIN_SECURE_DEGREE, Request.MAX_PRIMES, 0);
  }

  Limits limits();

  /** The most slots that a degree offers. */
  int slotsAt(int degree);

  /** The prime of each level at a degree, whether given or chosen. */
  long[] primes(int degree);

  /** The primes under level 0, if any, given those of the levels. */
  long[] guard(int degree, long[] primes);

  /** What to relax when there are too few slots. */
  String slotAdvice();

  /** What to relax when the modulus is too large. */
  String sizeAdvice();
}
