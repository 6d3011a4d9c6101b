package org.polyring.gpu.internal.field;

import java.util.stream.LongStream;
import org.polyring.gpu.internal.shader.F64;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;

/**
 * Residues as signed whole doubles, for a prime between 2^10 and 2^50 (van der Hoeven, Lecerf and
 * Quintin, "Modular SIMD arithmetic in Mathemagix", 2016).
 *
 * <p>Take a product of size s·q·2^50, with s below 2. Its quotient by q is below 2^51, and is found
 * with three roundings of 2^-53 each, so it errs by at most 1/2 + 3s/8. That many times q is what
 * remains, and each step on the way is an integer below 2^53.
 */
final class DoubleField extends Field {
  /** The words of {@link #constants}. */
  private static final int Q = 0, INVERSE = 1;

  /** The greatest s, with a margin for the rounding of the bounds themselves. */
  private static final double MAX_PRODUCT = 1.99;

  /** A factor is centred. */
  private static final double FACTOR_BOUND = 0.5;

  private static final double FOLDED_BOUND = 0.501;

  /** 2^52 + w has the bits of w at its end. */
  private static final double OFFSET = 0x1p52;

  private final Shader shader;
  private final boolean fused;
  private final F64 q;
  private final F64 inverse;

  /** Unless the driver's multiply-add is fused, products are split as Dekker does. */
  DoubleField(Shader shader, Table constants, boolean fused) {
    this.shader = shader;
    this.fused = fused;
    this.q = constants.word(Q).asDouble();
    this.inverse = constants.word(INVERSE).asDouble();
  }

  static long[] constants(Prime prime) {
    return new long[] {bits((double) prime.q()), bits(1.0 / prime.q())};
  }

  static long[] factors(Prime prime, long... residues) {
    long q = prime.q();
    return LongStream.of(residues)
        .map(w -> bits((double) (w > q / 2 ? w - q : w)))
        .toArray();
  }

  private static long bits(double x) {
    return Double.doubleToRawLongBits(x);
  }

  @Override
  public double limit() {
    return MAX_PRODUCT / FACTOR_BOUND;
  }

  @Override
  public double multiplicand() {
    return 1;
  }

  @Override
  public Residue enter(U64 word) {
    return new Residue(toDouble(word).bits(), 1);
  }

  /** A product needs only the size of its operands, and this is below 2^50. */
  @Override
  public Residue enterForeign(U64 word, boolean wide) {
    if (!wide) {
      return enter(word);
    }
    F64 upper = remainder(toDouble(word.highHalf()).times(0x1p32));
    return new Residue(upper.plus(toDouble(word.lowHalf())).bits(), 1);
  }

  private static F64 toDouble(U64 word) {
    return word.or(bits(OFFSET)).asDouble().plus(-OFFSET);
  }

  @Override
  public U64 leave(Residue x) {
    F64 small = value(atMost(x, 1));
    F64 offset = q.plus(OFFSET).where(small.isNegative(), shader.f64(OFFSET));
    return small.plus(offset).bits().xor(bits(OFFSET));
  }

  @Override
  public Factor factor(Table table, U32 i) {
    return twiddle(table, i.times(2));
  }

  @Override
  public Factor twiddle(Table table, U32 i) {
    var w = new Residue(table.word(i), FACTOR_BOUND);
    return x -> product(x, w);
  }

  @Override
  public Residue product(Residue a, Residue b) {
    double size = a.bound() * b.bound();
    if (size > MAX_PRODUCT) {
      return a.bound() >= b.bound() ? product(fold(a), b) : product(a, fold(b));
    }
    F64 rounded = value(a).times(value(b));
    F64 error = exactly(value(a), value(b), rounded.negated());
    return new Residue(remainder(rounded).plus(error).bits(), FOLDED_BOUND + 3 * size / 8);
  }

  @Override
  public Residue restored(Residue products) {
    return products;
  }

  @Override
  Residue fold(Residue x) {
    return new Residue(remainder(value(x)).bits(), FOLDED_BOUND);
  }

  @Override
  double folded(double bound) {
    return FOLDED_BOUND;
  }

  /** An integer less about its nearest multiple of q. */
  private F64 remainder(F64 x) {
    F64 quotient = x.timesPlus(inverse, shader.f64(F64.ROUNDER)).plus(-F64.ROUNDER);
    return exactly(quotient.negated(), q, x);
  }

  /** a·b + c, for integers where that is below 2^53. */
  private F64 exactly(F64 a, F64 b, F64 c) {
    if (fused) {
      return a.timesPlus(b, c);
    }
    F64 rounded = a.times(b), a1 = upperHalf(a), b1 = upperHalf(b);
    F64 a0 = a.minus(a1), b0 = b.minus(b1);
    F64 error =
        a1.times(b1).minus(rounded).plus(a1.times(b0)).plus(a0.times(b1)).plus(a0.times(b0));
    return rounded.plus(c).plus(error);
  }

  /** Veltkamp's split: the leading 26 bits. */
  private static F64 upperHalf(F64 x) {
    F64 scaled = x.times(0x1p27 + 1);
    return scaled.minus(scaled.minus(x));
  }

  @Override
  Residue sum(Residue a, Residue b) {
    return new Residue(value(a).plus(value(b)).bits(), a.bound() + b.bound());
  }

  @Override
  Residue difference(Residue a, Residue b) {
    return new Residue(value(a).minus(value(b)).bits(), a.bound() + b.bound());
  }

  private static F64 value(Residue x) {
    return x.bits().asDouble();
  }
}
