package org.polyring.gpu.internal.field;

import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.ntt.Modulus;

/**
 * Residues as unsigned words, with whole bounds. A constant multiplies by Shoup's method, as in
 * Harvey's "Faster arithmetic for number-theoretic transforms" (2014), and a variable by Montgomery's.
 */
final class IntegerField extends Field {
  /** The words of {@link #constants}. */
  private static final int Q = 0, WORD_INVERSE = 1, RADIX = 2, RADIX_QUOTIENT = 3, RECIPROCAL = 4;

  /** Shoup's quotient is at most 1 short, and a rough product takes 2 more off. */
  private static final int SHOUP_BOUND = 4;

  /** Up to this bound, subtractions reduce faster than a product does. */
  private static final int SUBTRACTED_BOUND = 8;

  private final Table constants;
  private final double limit;
  private final U64 q;
  private final U64 minusQ;

  /** For a prime of up to so many bits. */
  IntegerField(Table constants, int bits) {
    this.constants = constants;
    this.limit = 1 << (Long.SIZE - bits);
    this.q = constants.word(Q);
    this.minusQ = q.negated();
  }

  static long[] constants(Prime prime) {
    long[] factors = factors(prime, radix(prime), 1);
    return new long[] {prime.q(), Prime.wordInverse(prime.q()), factors[0], factors[1], factors[3]};
  }

  /** Each residue w, followed by Shoup's quotient floor(w·2^64/q). */
  static long[] factors(Prime prime, long... residues) {
    Modulus modulus = Modulus.of(prime.q());
    long radix = radix(prime), inverse = Prime.wordInverse(prime.q());
    long[] pairs = new long[2 * residues.length];
    for (int i = 0; i < residues.length; i++) {
      pairs[2 * i] = residues[i];
      // w·2^64 less its remainder is a multiple of q, so the low words give the quotient.
      pairs[2 * i + 1] = -modulus.multiply(residues[i], radix) * inverse;
    }
    return pairs;
  }

  /** 2^64 modulo q. */
  private static long radix(Prime prime) {
    return Long.remainderUnsigned(-prime.q(), prime.q());
  }

  @Override
  public double limit() {
    return limit;
  }

  @Override
  public double multiplicand() {
    return limit;
  }

  @Override
  public Residue enter(U64 word) {
    return new Residue(word, 1);
  }

  @Override
  public Residue enterForeign(U64 word, boolean wide) {
    return new Residue(word, Double.POSITIVE_INFINITY);
  }

  @Override
  public U64 leave(Residue x) {
    return atMost(x, 1).bits();
  }

  @Override
  public Factor factor(Table table, U32 i) {
    U64.Pair pair = table.pair(i);
    return x -> shoup(x, pair.low(), pair.high());
  }

  @Override
  public Factor twiddle(Table table, U32 i) {
    return factor(table, i);
  }

  /** Takes any word. Both products may wrap; their true difference fits, so the result is exact. */
  private Residue shoup(Residue x, U64 w, U64 quotient) {
    U64 multiple = x.bits().timesHighRoughly(quotient);
    return new Residue(x.bits().times(w).plus(multiple.times(minusQ)), SHOUP_BOUND);
  }

  /** a·b/2^64. */
  @Override
  public Residue product(Residue a, Residue b) {
    Residue small = atMost(b, 1);
    // This multiple of q has the low word of a·b. Both upper words are below q.
    U64 multiple = a.bits().times(small.bits()).times(constants.word(WORD_INVERSE));
    return new Residue(
        a.bits().timesHigh(small.bits()).minus(multiple.timesHigh(q)).plus(q), 2);
  }

  @Override
  public Residue restored(Residue products) {
    return shoup(products, constants.word(RADIX), constants.word(RADIX_QUOTIENT));
  }

  @Override
  Residue fold(Residue x) {
    double bound = folded(x.bound());
    if (x.bound() <= SUBTRACTED_BOUND) {
      return new Residue(x.bits().reducedOnce(q.times((long) bound)), bound);
    }
    // Shoup's product with 1.
    U64 multiple = x.bits().timesHighRoughly(constants.word(RECIPROCAL));
    return new Residue(x.bits().plus(multiple.times(minusQ)), bound);
  }

  @Override
  double folded(double bound) {
    return bound <= SUBTRACTED_BOUND ? Math.ceil(bound / 2) : SHOUP_BOUND;
  }

  @Override
  Residue sum(Residue a, Residue b) {
    return new Residue(a.bits().plus(b.bits()), a.bound() + b.bound());
  }

  @Override
  Residue difference(Residue a, Residue b) {
    U64 offset = q.times((long) b.bound());
    return new Residue(a.bits().minus(b.bits()).plus(offset), a.bound() + b.bound());
  }
}
