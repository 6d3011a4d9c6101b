package org.polyring.internal.modular;

import java.math.BigInteger;

/**
 * From residues modulo primes with product P straight to an integer modulo a wide q.
 *
 * <p>With y_i the residue times {@link #factor}, x is the sum of y_i·P/p_i, less v·P. For |x| up to
 * P/4, v is the sum of y_i/p_i rounded, which doubles get right. The weights are reduced modulo q
 * beforehand, and a fixed-point sum estimates the multiple of q that is left, so nothing divides.
 */
final class ExplicitCrt {
  // Operands are shifted so that a 128-bit product splits at bit 48, or at bit 62 for fractions.
  private static final int TERM_SHIFT = 2;
  private static final int DIGIT_SHIFT = Long.SIZE - WideDigits.BITS - TERM_SHIFT;
  private static final int FRACTION_BITS = Long.SIZE - TERM_SHIFT;
  /** Low words lose this many bits, so that 2^11 of them can be summed. */
  private static final int HEADROOM = 12;

  private final BigInteger q;
  private final long[] factors;
  private final double[] reciprocals;
  /** For each y_i and then v: its weight over q. */
  private final long[] fractions;
  /** Per digit: that digit of the weights of the y_i, of v, and of the multiple of q. */
  private final long[][] digits;

  ExplicitCrt(long[] primes, BigInteger q) {
    this.q = q;
    int count = primes.length;
    BigInteger product = BigInteger.ONE;
    for (long prime : primes) {
      product = product.multiply(BigInteger.valueOf(prime));
    }
    factors = new long[count];
    reciprocals = new double[count];
    BigInteger[] weights = new BigInteger[count + 2];
    for (int i = 0; i < count; i++) {
      BigInteger prime = BigInteger.valueOf(primes[i]), others = product.divide(prime);
      factors[i] = others.mod(prime).modInverse(prime).longValue();
      reciprocals[i] = 1.0 / primes[i];
      weights[i] = others.mod(q);
    }
    weights[count] = product.negate().mod(q);
    fractions = new long[count + 1];
    for (int i = 0; i <= count; i++) {
      fractions[i] = weights[i].shiftLeft(FRACTION_BITS).divide(q).longValue();
    }
    // The sum ends below 2q, so it is taken modulo the next power of the base, and -q with it.
    digits = new long[WideDigits.count(q.bitLength() + 1)][count + 2];
    weights[count + 1] =
        BigInteger.ONE.shiftLeft(digits.length * WideDigits.BITS).subtract(q);
    WideDigits.split(weights, digits);
    for (long[] row : digits) {
      for (int i = 0; i < row.length; i++) {
        row[i] <<= DIGIT_SHIFT;
      }
    }
  }

  /** The inverse of P/p_i modulo p_i. */
  long factor(int i) {
    return factors[i];
  }

  /** Takes rows of y_i. */
  void compose(long[][] residues, BigInteger[] out) {
    int count = residues.length;
    long[] terms = new long[count + 2];
    byte[] buffer = WideDigits.buffer(digits.length);
    for (int j = 0; j < out.length; j++) {
      double wraps = 0.5;
      for (int i = 0; i < count; i++) {
        terms[i] = residues[i][j] << TERM_SHIFT;
        wraps += residues[i][j] * reciprocals[i];
      }
      terms[count] = (long) wraps << TERM_SHIFT;
      terms[count + 1] = multipleOfQ(terms) << TERM_SHIFT;
      weigh(terms, buffer);
      BigInteger x = new BigInteger(1, buffer);
      out[j] = x.compareTo(q) < 0 ? x : x.subtract(q);
    }
  }

  /** The weighted sum over q, rounded down, or one less. */
  private long multipleOfQ(long[] terms) {
    long whole = 0, fraction = 0;
    for (int i = 0; i < fractions.length; i++) {
      whole += Math.multiplyHigh(terms[i], fractions[i]);
      fraction += (terms[i] * fractions[i]) >>> HEADROOM;
    }
    return whole + (fraction >>> (Long.SIZE - HEADROOM));
  }

  private void weigh(long[] terms, byte[] buffer) {
    long carry = 0;
    for (int d = 0; d < digits.length; d++) {
      long[] row = digits[d];
      long low = carry, high = 0;
      for (int i = 0; i < terms.length; i++) {
        low += (terms[i] * row[i]) >>> (Long.SIZE - WideDigits.BITS);
        high += Math.multiplyHigh(terms[i], row[i]);
      }
      WideDigits.put(buffer, d, low & (WideDigits.BASE - 1));
      carry = high + (low >>> WideDigits.BITS);
    }
  }
}
