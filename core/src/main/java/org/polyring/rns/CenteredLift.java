package org.polyring.rns;

import java.math.BigInteger;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.MixedRadix;
import org.polyring.internal.Parallel;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;

/**
 * The step behind every exact plan: from x modulo Q to {@code after * [before * x]} in another
 * basis, where [y] is the integer in [-Q/2, Q/2) that is congruent to y.
 *
 * <p>The usual method estimates the overflow of a CRT sum in floating point, and errs near Q/2.
 * This one goes through mixed-radix digits, which cost L^2/2 more products and are always right.
 */
final class CenteredLift {
  private final int degree;
  private final Modulus[] source;
  private final long @Nullable [] before;
  private final MixedRadix radix;
  private final Combination[] targets;
  private final @Nullable Executor executor;

  CenteredLift(Ring from, BigInteger before, Ring to, BigInteger after) {
    this.degree = from.degree();
    this.source = Bases.moduli(from);
    this.before = before.equals(BigInteger.ONE) ? null : Bases.residues(before, from);
    this.radix = new MixedRadix(source);
    this.executor = Bases.executor(from, to);

    // The digits d satisfy [y] = d0 + d1*q0 + d2*q0*q1 + ... - floor(Q/2).
    BigInteger offset = from.modulus().shiftRight(1).negate().multiply(after);
    long digitBound = Bases.largestLimb(from);
    Modulus[] moduli = Bases.moduli(to);
    this.targets = new Combination[moduli.length];
    for (int j = 0; j < moduli.length; j++) {
      Modulus q = moduli[j];
      long[] weights = new long[source.length];
      weights[0] = Bases.residue(after, q);
      for (int i = 1; i < weights.length; i++) {
        weights[i] = q.multiply(weights[i - 1], q.reduce(source[i - 1].value()));
      }
      targets[j] = Combination.of(q.value(), weights, Bases.residue(offset, q), digitBound);
    }
  }

  /** The lift to (-Q/2, Q/2]. For an even Q, negating before and after moves the tie to the top. */
  static CenteredLift of(Ring from, Ring to) {
    BigInteger sign = BigInteger.valueOf(from.modulus().testBit(0) ? 1 : -1);
    return new CenteredLift(from, sign, to, sign);
  }

  /** Writes every limb of the result. {@code out} may share rows with {@code residues}. */
  void apply(long[][] residues, long[][] out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.rows(source.length, degree);
      digits(residues, digits);
      if (executor == null) {
        for (int j = 0; j < targets.length; j++) {
          limb(digits, j, out[j]);
        }
      } else {
        Parallel.forEach(executor, targets.length, j -> limb(digits, j, out[j]));
      }
    }
  }

  /** The first half of the work, which all limbs of the result share. May run in place. */
  void digits(long[][] residues, long[][] digits) {
    if (before == null) {
      radix.digits(residues, digits, degree);
      return;
    }
    for (int i = 0; i < source.length; i++) {
      source[i].multiply(residues[i], before[i], digits[i]);
    }
    radix.digits(digits, digits, degree);
  }

  /** The second half: limb {@code j} of the result. */
  void limb(long[][] digits, int j, long[] out) {
    targets[j].apply(digits, out, degree);
  }
}
