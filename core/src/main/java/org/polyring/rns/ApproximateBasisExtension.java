package org.polyring.rns;

import java.math.BigInteger;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Parallel;
import org.polyring.ntt.Modulus;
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
  private final Modulus[] source;
  private final long[] cofactorInverses;
  private final Combination[] targets;
  private final @Nullable Executor executor;

  private ApproximateBasisExtension(Ring from, Ring to) {
    this.from = from;
    this.to = to;
    this.source = Bases.moduli(from);
    this.executor = Bases.executor(from, to);
    this.cofactorInverses = new long[source.length];
    BigInteger[] cofactors = new BigInteger[source.length];
    for (int i = 0; i < source.length; i++) {
      cofactors[i] = from.modulus().divide(BigInteger.valueOf(source[i].value()));
      cofactorInverses[i] = source[i].inverse(Bases.residue(cofactors[i], source[i]));
    }
    Modulus[] moduli = Bases.moduli(to);
    long termBound = Bases.largestLimb(from);
    this.targets = new Combination[moduli.length];
    for (int j = 0; j < moduli.length; j++) {
      Modulus q = moduli[j];
      long[] weights = Stream.of(cofactors).mapToLong(c -> Bases.residue(c, q)).toArray();
      targets[j] = Combination.of(q.value(), weights, 0, termBound);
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
    long[][] residues = Rows.of(x, from, "x");
    long[][] result = Rows.of(out, to, "out");
    int degree = from.degree();
    try (Scratch scratch = Scratch.open()) {
      long[][] terms = scratch.rows(source.length, degree);
      for (int i = 0; i < source.length; i++) {
        source[i].multiply(residues[i], cofactorInverses[i], terms[i]);
      }
      if (executor == null) {
        for (int j = 0; j < targets.length; j++) {
          targets[j].apply(terms, result[j], degree);
        }
      } else {
        Parallel.forEach(executor, targets.length, j -> targets[j].apply(terms, result[j], degree));
      }
    }
    return out;
  }
}
