package org.polyring.internal.limb;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.polyring.internal.modular.Divisor;
import org.polyring.ntt.NttPrimes;

/** The text of {@code Ring.explain}. */
public final class Explanation {
  private static final int FAST_BITS = 50;

  private Explanation() {}

  public static String of(Basis basis) {
    int limbs = basis.size();
    Rows<?> rows = Rows.empty(basis);
    String storage = !basis.hasWords()
        ? "BigInteger"
        : limbs == 1
            ? "long[]"
            : "RNS, one long[] for each of " + limbs + " limbs, multiplied limb by limb";
    return String.join(
        "\n",
        "ring:    " + basis,
        "storage: " + storage,
        "method:  " + byLimb(limbs, i -> rows.ring(i).describe()),
        "backend: " + byLimb(limbs, i -> rows.ring(i).kernels()),
        "faster:  " + advice(basis));
  }

  /** Says each thing once, and to which limbs it applies if not to all. */
  private static String byLimb(int limbs, IntFunction<String> text) {
    Map<String, StringJoiner> groups = new LinkedHashMap<>();
    for (int i = 0; i < limbs; i++) {
      groups
          .computeIfAbsent(text.apply(i), key -> new StringJoiner(", ", "limb ", ": "))
          .add("" + i);
    }
    StringJoiner lines = new StringJoiner("\n         ");
    groups.forEach((key, members) -> lines.add(groups.size() == 1 ? key : members + key));
    return lines.toString();
  }

  private static String advice(Basis basis) {
    Divisor f = basis.f();
    if (f == null || !f.isConvolution()) {
      return "x^N + 1 with N a power of two, which needs no padding and no reduction";
    }
    String primes = "below 2^" + FAST_BITS + " that %s 1 mod " + f.period()
        + " (NttPrimes.find, or polyring primes)";
    int widest = basis.moduli().stream().mapToInt(BigInteger::bitLength).max().orElse(0);
    if (widest == 0 || widest > FAST_BITS) {
      return "a prime, or an RNS ring of primes, " + primes.formatted("are");
    }
    if (basis.hasNtt()) {
      return "no other ring of this degree and size";
    }
    boolean oneStageShort = basis.moduli().stream()
        .mapToLong(BigInteger::longValue)
        .allMatch(q -> NttPrimes.isPrime(q) && (q - 1) % Math.max(1, f.period() / 2) == 0);
    return (oneStageShort ? "for sums of products, the NTT form of a prime " : "a prime ")
        + primes.formatted("is");
  }
}
