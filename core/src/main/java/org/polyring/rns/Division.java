package org.polyring.rns;

import java.math.BigInteger;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.internal.Internals;
import org.polyring.internal.Parallel;
import org.polyring.ntt.internal.Scratch;

/**
 * Divides an integer x, known modulo D and modulo a coprime Q, by D.
 *
 * <p>The result, modulo Q, is {@code (n*x - r) / D}, where r is the multiple of t nearest to zero
 * that makes the division exact. With t = 1 that is round(n*x/D).
 */
final class Division {
  private final Ring divisor;
  private final Ring quotient;
  private final CenteredLift correction;
  private final long[] factors;
  private final @Nullable Executor executor;

  Division(Ring divisor, Ring quotient, BigInteger n, BigInteger t) {
    BigInteger d = divisor.modulus();
    BigInteger inverse = d.modInverse(quotient.modulus());
    this.divisor = divisor;
    this.quotient = quotient;
    // r = t * [n*x/t], so this yields -r/D.
    this.correction = new CenteredLift(
        divisor, n.multiply(t.modInverse(d)), quotient, t.multiply(inverse).negate());
    this.factors = Bases.residues(n.multiply(inverse), quotient);
    this.executor = Bases.executor(quotient, divisor);
  }

  /**
   * Reads x from its rows modulo D and modulo Q, all in NTT form or none. {@code out} gets the same
   * form, and may be {@code modQ}.
   */
  void apply(long[][] modD, long[][] modQ, long[][] out, boolean ntt) {
    try (Scratch scratch = Scratch.open()) {
      long[][] digits = scratch.rows(divisor.limbCount(), divisor.degree());
      if (ntt) {
        for (int i = 0; i < digits.length; i++) {
          Rows.copy(modD[i], digits[i]);
          Internals.plan(divisor, i).inverse(digits[i]);
        }
      }
      correction.digits(ntt ? digits : modD, digits);
      if (executor == null) {
        for (int j = 0; j < factors.length; j++) {
          limb(j, digits, modQ[j], out[j], ntt);
        }
      } else {
        Parallel.forEach(executor, factors.length, j -> limb(j, digits, modQ[j], out[j], ntt));
      }
    }
  }

  private void limb(int j, long[][] digits, long[] x, long[] out, boolean ntt) {
    try (Scratch scratch = Scratch.open()) {
      long[] addend = scratch.row(x.length);
      correction.limb(digits, j, addend);
      if (ntt) {
        Internals.plan(quotient, j).forward(addend);
      }
      Internals.modulus(quotient, j).multiplyAdd(x, factors[j], addend, out);
    }
  }
}
