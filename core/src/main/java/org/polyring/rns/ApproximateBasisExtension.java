package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Workers;
import org.polyring.internal.Workers.Task3;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;
import org.polyring.rns.Conversion.OnRows;

/**
 * The "fast base conversion" of the RNS literature: the CRT sum, not reduced modulo Q.
 *
 * <p>A coefficient x in [0, Q) arrives as x + u*Q, where u is below the number of limbs L. The
 * results are those of SEAL's {@code BaseConverter}. To K limbs, a coefficient costs L + L*K
 * modular products; {@link BasisExtension} pays L^2/2 more to be exact.
 *
 * <p>Immutable and thread-safe.
 */
public final class ApproximateBasisExtension {
  private final Conversion conversion;

  private ApproximateBasisExtension(Ring from, Ring to) {
    OnRows sum = crtSum(Words.basis(from), Words.basis(to), Words.workers(from, to));
    conversion = Conversion.onRows(from, to, sum);
  }

  /** Plans the extension between two rings of one degree whose limbs are all below 2^63. */
  public static ApproximateBasisExtension of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    if (!Bases.haveWordLimbs(from, to)) {
      throw new IllegalArgumentException(
          "every limb must be below 2^63, but the rings are %s and %s; split a modulus with Ring.rns"
              .formatted(from, to));
    }
    return new ApproximateBasisExtension(from, to);
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return conversion.to();
  }

  /** Returns x + u*Q in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, outputRing().zero());
  }

  /** Writes x + u*Q into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    return conversion.apply(x, out);
  }

  private static OnRows crtSum(Basis from, Basis to, Workers workers) {
    List<BigInteger> cofactors =
        from.moduli().stream().map(from.modulus()::divide).toList();
    long[] inverses = new long[from.size()];
    Arrays.setAll(inverses, i -> cofactors.get(i).modInverse(from.limb(i).q()).longValue());
    long bound = Collections.max(from.moduli()).longValue();
    Combination[] sums = new Combination[to.size()];
    for (int j = 0; j < sums.length; j++) {
      long[] weights = cofactors.stream().mapToLong(to.limb(j)::residue).toArray();
      sums[j] = Combination.of(to.limb(j).q().longValue(), weights, 0, bound);
    }
    Task3<Basis, long[][], long[][]> scale =
        (basis, i, x, out) -> basis.limb(i).modulus().multiply(x[i], inverses[i], out[i]);
    return (x, form, out) -> {
      try (Scratch scratch = Scratch.open()) {
        long[][] terms = scratch.rows(x.length, from.degree());
        workers.forEach(x.length, scale, from, x, terms);
        workers.forEach(
            out.length, (s, j, a, z) -> s[j].apply(a, z[j], z[j].length), sums, terms, out);
      }
    };
  }
}
