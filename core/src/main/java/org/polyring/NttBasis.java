package org.polyring;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Lazy;
import org.polyring.internal.Parallel;
import org.polyring.internal.engine.Divisor;
import org.polyring.ntt.NttPlan;
import org.polyring.ntt.NttPrimes;

/** The transforms behind a ring's {@link NttPoly} form, one per limb, built on first use. */
final class NttBasis {
  /** A root of 0 stands for the smallest. */
  private record Limb(long chosenRoot, Lazy<NttPlan> plan, Lazy<Long> root) {}

  private final List<Limb> limbs;

  private NttBasis(List<Limb> limbs) {
    this.limbs = List.copyOf(limbs);
  }

  /** Why a ring has no NTT form, or null if it has one. */
  static @Nullable String obstacle(RingSpec spec) {
    Divisor f = spec.f();
    if (f == null || f.kind() == Divisor.Kind.GENERAL || Integer.bitCount(f.degree()) != 1) {
      return "the polynomial modulus must be x^N + 1 or x^N - 1, with N a power of two";
    }
    for (BigInteger q : spec.moduli()) {
      if (q.bitLength() >= Long.SIZE || !NttPrimes.isPrime(q.longValue())) {
        return "each limb's modulus must be a prime below 2^63; choose them with NttPrimes.find";
      }
      if ((q.longValue() - 1) % f.period() != 0) {
        return q + " has no root of unity of order " + f.period()
            + "; choose primes with NttPrimes.find";
      }
    }
    return null;
  }

  /** Takes one root per limb, where 0 stands for the smallest. */
  static NttBasis of(List<BigInteger> moduli, Divisor f, long[] roots) {
    List<Limb> limbs = new ArrayList<>();
    for (int i = 0; i < roots.length; i++) {
      long q = moduli.get(i).longValue(), chosen = roots[i];
      Lazy<Long> root =
          new Lazy<>(() -> chosen != 0 ? chosen : NttPrimes.smallestRoot(f.period(), q));
      limbs.add(new Limb(
          chosen,
          new Lazy<>(() -> f.kind() == Divisor.Kind.CYCLIC
              ? NttPlan.cyclic(f.degree(), q, root.get())
              : NttPlan.of(f.degree(), q, root.get())),
          root));
    }
    return new NttBasis(limbs);
  }

  NttBasis limbs(int from, int to) {
    return new NttBasis(limbs.subList(from, to));
  }

  NttBasis join(NttBasis other) {
    List<Limb> all = new ArrayList<>(limbs);
    all.addAll(other.limbs);
    return new NttBasis(all);
  }

  NttPlan plan(int i) {
    return limbs.get(i).plan.get();
  }

  /** Transforms every limb, with the executor's help if there is one. */
  void transform(long[][] in, boolean inverse, long[][] out, @Nullable Executor executor) {
    if (executor != null) {
      Parallel.forEach(executor, in.length, i -> transform(i, in[i], inverse, out[i]));
      return;
    }
    for (int i = 0; i < in.length; i++) {
      transform(i, in[i], inverse, out[i]);
    }
  }

  private void transform(int i, long[] in, boolean inverse, long[] out) {
    if (inverse) {
      plan(i).inverse(in, out);
    } else {
      plan(i).forward(in, out);
    }
  }

  long root(int i) {
    return limbs.get(i).root.get();
  }

  /** For limbs with one modulus. Searches for no root if neither was chosen. */
  boolean sameRoot(int i, NttBasis other, int j) {
    return limbs.get(i).chosenRoot == other.limbs.get(j).chosenRoot || root(i) == other.root(j);
  }
}
