package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Limb;
import org.polyring.internal.limb.Workers;
import org.polyring.internal.plan.Operands;
import org.polyring.internal.plan.Words;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Combination;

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
  private final Ring from;
  private final Ring to;
  private final Basis source;
  private final Workers workers;
  private final long[] cofactorInverses;
  private final Combination[] targets;

  private ApproximateBasisExtension(Ring from, Ring to) {
    this.from = from;
    this.to = to;
    this.source = Words.basis(from);
    this.workers = Words.workers(from, to);
    this.cofactorInverses = new long[source.size()];
    BigInteger[] cofactors = new BigInteger[source.size()];
    for (int i = 0; i < cofactors.length; i++) {
      Limb limb = source.limb(i);
      cofactors[i] = from.modulus().divide(limb.q());
      cofactorInverses[i] = cofactors[i].modInverse(limb.q()).longValue();
    }
    Basis target = Words.basis(to);
    long bound = Arrays.stream(from.limbModuli()).max().orElseThrow();
    this.targets = new Combination[target.size()];
    for (int j = 0; j < targets.length; j++) {
      long[] weights =
          Arrays.stream(cofactors).mapToLong(target.limb(j)::residue).toArray();
      targets[j] = Combination.of(target.limb(j).modulus().value(), weights, 0, bound);
    }
  }

  /** Plans the extension between two rings of one degree whose limbs are all below 2^63. */
  public static ApproximateBasisExtension of(Ring from, Ring to) {
    Bases.requireSameDegree(from, to);
    Bases.requireWordLimbs(from);
    Bases.requireWordLimbs(to);
    return new ApproximateBasisExtension(from, to);
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return to;
  }

  /** Returns x + u*Q in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, to.zero());
  }

  /** Writes x + u*Q into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    try (Scratch scratch = Scratch.open()) {
      long[][] residues = Operands.rows(x, from, "x", scratch),
          result = Operands.rows(out, to, "out", scratch);
      long[][] terms = scratch.rows(source.size(), from.degree());
      workers.forEach(
          terms.length,
          (basis, i, a, w, z) -> basis.limb(i).modulus().multiply(a[i], w[i], z[i]),
          source,
          residues,
          cofactorInverses,
          terms);
      workers.forEach(
          targets.length,
          (sums, j, a, z) -> sums[j].apply(a, z[j], z[j].length),
          targets,
          terms,
          result);
    }
    return out;
  }
}
