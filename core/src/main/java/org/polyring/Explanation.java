package org.polyring;

import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.polyring.internal.engine.Divisor;
import org.polyring.internal.engine.Engine;
import org.polyring.ntt.NttPrimes;

/** The text of {@link Ring#explain}. */
final class Explanation {
  private static final int FAST_BITS = 50;

  private Explanation() {}

  static String of(RingSpec spec, Engine<?> engine) {
    int limbs = spec.moduli().size();
    String storage = !Engine.storesWords(spec.moduli())
        ? "BigInteger"
        : limbs == 1
            ? "long[]"
            : "RNS, one long[] for each of " + limbs + " limbs, multiplied limb by limb";
    return String.join(
        "\n",
        "ring:    " + spec,
        "storage: " + storage,
        "method:  " + byLimb(limbs, engine::describe),
        "backend: " + byLimb(limbs, engine::kernels),
        "faster:  " + advice(spec));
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

  private static String advice(RingSpec spec) {
    Divisor f = spec.f();
    if (f == null || f.kind() == Divisor.Kind.GENERAL || Integer.bitCount(f.degree()) != 1) {
      return "x^N + 1 with N a power of two, which needs no padding and no reduction";
    }
    String primes = "below 2^" + FAST_BITS + " that %s 1 mod " + f.period()
        + " (NttPrimes.find, or polyring primes)";
    int widest = spec.moduli().stream().mapToInt(BigInteger::bitLength).max().orElse(0);
    if (widest == 0 || widest > FAST_BITS) {
      return "a prime, or an RNS ring of primes, " + primes.formatted("are");
    }
    if (NttBasis.obstacle(spec) == null) {
      return "no other ring of this degree and size";
    }
    boolean oneStageShort = spec.moduli().stream()
        .mapToLong(BigInteger::longValue)
        .allMatch(q -> NttPrimes.isPrime(q) && (q - 1) % Math.max(1, f.period() / 2) == 0);
    return (oneStageShort ? "for sums of products, the NTT form of a prime " : "a prime ")
        + primes.formatted("is");
  }
}
