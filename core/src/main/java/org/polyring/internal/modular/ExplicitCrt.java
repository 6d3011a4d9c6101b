package org.polyring.internal.modular;

import static org.polyring.internal.modular.WideDigits.BASE;
import static org.polyring.internal.modular.WideDigits.BITS;

import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.WideCombination;

/**
 * From residues modulo primes with product P straight to an integer modulo a wide q (Bernstein and
 * Sorenson, "Modular Exponentiation via the Explicit Chinese Remainder Theorem", 2007).
 *
 * <p>With y_i the residue times {@link #factor}, x is the sum of y_i·P/p_i, less v·P. For |x| up to
 * P/4, v is the sum of y_i/p_i rounded. The weights are reduced modulo q beforehand, and a sum of
 * fractions estimates the multiple m of q that is left, so nothing divides. Fractions have two digits.
 */
final class ExplicitCrt {
  /** The coefficients that are taken at once, so that their rows stay in cache. */
  private static final int BLOCK = 256;

  private final BigInteger q;
  private final long[] factors;
  /** The weights 1/p_i, whose upper digit is zero. */
  private final WideCombination reciprocals;
  /** By digit: the weights of the y_i and of v, over q. */
  private final WideCombination[] fractions;
  /** By digit: the weights of the y_i, of v, and of the two digits of m. */
  private final WideCombination[] digits;

  ExplicitCrt(long[] primes, BigInteger q) {
    this.q = q;
    int count = primes.length;
    BigInteger product = BigInteger.ONE;
    for (long prime : primes) {
      product = product.multiply(BigInteger.valueOf(prime));
    }
    factors = new long[count];
    BigInteger[] weights = new BigInteger[count + 3],
        inverses = new BigInteger[count],
        overQ = new BigInteger[count + 1];
    for (int i = 0; i < count; i++) {
      BigInteger prime = BigInteger.valueOf(primes[i]), others = product.divide(prime);
      factors[i] = others.mod(prime).modInverse(prime).longValue();
      inverses[i] = BigInteger.ONE.shiftLeft(2 * BITS).divide(prime);
      weights[i] = others.mod(q);
    }
    weights[count] = product.negate().mod(q);
    Arrays.setAll(overQ, i -> weights[i].shiftLeft(2 * BITS).divide(q));
    // The sum ends below 2q, so it is taken modulo the next power of the base, and -q with it.
    int length = WideDigits.count(q.bitLength() + 1);
    BigInteger range = BigInteger.ONE.shiftLeft(length * BITS);
    weights[count + 1] = range.subtract(q);
    weights[count + 2] = weights[count + 1].shiftLeft(BITS).mod(range);
    reciprocals = byDigit(inverses, 1)[0];
    fractions = byDigit(overQ, 2);
    digits = byDigit(weights, length);
  }

  private static WideCombination[] byDigit(BigInteger[] weights, int length) {
    long[][] rows = new long[length][weights.length];
    WideDigits.split(weights, 0, rows);
    return Arrays.stream(rows).map(WideCombination::new).toArray(WideCombination[]::new);
  }

  /** The inverse of P/p_i modulo p_i. */
  long factor(int i) {
    return factors[i];
  }

  /** Takes rows of y_i, whose length is a power of two. */
  void compose(long[][] residues, BigInteger[] out) {
    int count = residues.length,
        block = Math.min(BLOCK, out.length),
        size = WideDigits.bytes(digits.length);
    byte[] buffer = new byte[block * size];
    try (Scratch scratch = Scratch.open()) {
      long[][] terms = scratch.rows(WideCombination.rowsFor(count + 3), block);
      for (int i = count; i < terms.length; i++) {
        Arrays.fill(terms[i], 0);
      }
      long[] high = scratch.row(block), low = scratch.row(block), carry = scratch.row(block);
      for (int from = 0; from < out.length; from += block) {
        for (int i = 0; i < count; i++) {
          System.arraycopy(residues[i], from, terms[i], 0, block);
        }
        findMultiples(terms, count, high, low, carry);
        Arrays.fill(carry, 0);
        for (int d = 0; d < digits.length; d++) {
          digits[d].apply(terms, high, low);
          for (int j = 0; j < block; j++) {
            long sum = low[j] + carry[j];
            WideDigits.put(buffer, (j + 1) * size, d, sum & (BASE - 1));
            carry[j] = high[j] + (sum >> BITS);
          }
        }
        for (int j = 0; j < block; j++) {
          BigInteger x = new BigInteger(1, buffer, j * size, size);
          out[from + j] = x.compareTo(q) < 0 ? x : x.subtract(q);
        }
      }
    }
  }

  /** Writes v after the y_i, and then m, which is the sum over q rounded down, or one less. */
  private void findMultiples(long[][] terms, int count, long[] high, long[] low, long[] carry) {
    reciprocals.apply(terms, high, low);
    for (int j = 0; j < high.length; j++) {
      terms[count][j] = (high[j] + (low[j] >> BITS) + BASE / 2) >> BITS;
    }
    fractions[0].apply(terms, high, low);
    for (int j = 0; j < high.length; j++) {
      carry[j] = high[j] + (low[j] >> BITS);
    }
    fractions[1].apply(terms, high, low);
    for (int j = 0; j < high.length; j++) {
      long m = high[j] + ((low[j] + carry[j]) >> BITS);
      terms[count + 1][j] = m & (BASE - 1);
      terms[count + 2][j] = m >>> BITS;
    }
  }
}
