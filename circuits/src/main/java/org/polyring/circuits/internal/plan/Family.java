package org.polyring.circuits.internal.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.polyring.Parameters;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.ckks.SlotNoise;

/** The parameters of one degree and slot count, with or without bootstrapping, by scale and depth. */
final class Family {
  static final int MAX_SCALE_BITS = 60;

  /** Up to this scale, the errors of a bootstrap shrink as it grows. */
  private static final int PROBE_BITS = 36;

  /** Room for a key switch that is a little noisier than that of the probe. */
  private static final double SLACK = 1.125;

  final int degree;
  final int slots;
  final boolean bootstraps;

  private final Limits limits;
  private final Map<List<Integer>, Optional<CkksParameters>> built = new HashMap<>();

  Family(Limits limits, int degree, int usefulSlots, boolean bootstraps) {
    this.limits = limits;
    this.degree = degree;
    this.slots = Math.min(degree / 2, usefulSlots);
    this.bootstraps = bootstraps;
  }

  /** Below this, the primes of a degree lie too far apart to match a scale. */
  int leastScaleBits() {
    return Math.max(26, Integer.numberOfTrailingZeros(degree) + 15);
  }

  /** Whether some parameters have this degree at all. */
  boolean exists() {
    return parameters(PROBE_BITS, 1).isPresent();
  }

  /** Whether the modulus has room for a depth, at the least scale. */
  boolean mayHold(int depth) {
    return limits.insecureDegree() > 0
        || (depth + 2) * leastScaleBits()
            <= Parameters.maxModulusBits2024(degree, limits.securityBits());
  }

  /** The noise to expect at a scale, whatever the depth. */
  SlotNoise noise(int scaleBits) {
    SlotNoise probe = SlotNoise.of(parameters(PROBE_BITS, 1).orElseThrow());
    double factor = Math.scalb(SLACK, PROBE_BITS - scaleBits);
    double bootstrap = factor * probe.bootstrap();
    if (bootstraps && scaleBits > PROBE_BITS + 4) {
      // Doubles limit a bootstrap at any scale.
      bootstrap = Math.max(bootstrap, SLACK * floor());
    }
    return new SlotNoise(factor * probe.rescale(), bootstrap);
  }

  private double floor() {
    return parameters(50, 1).map(finest -> SlotNoise.of(finest).bootstrap()).orElse(1.0);
  }

  /** The parameters, if they are secure, and their scales are such as the instructions expect. */
  Optional<CkksParameters> parameters(int scaleBits, int depth) {
    return built.computeIfAbsent(List.of(scaleBits, depth), key -> {
      // The plan proves that nothing wraps, so no guard prime is needed.
      CkksParameters.Builder builder = CkksParameters.builder()
          .slots(slots)
          .scaleBits(scaleBits)
          .depth(depth)
          .magnitudeBound(Slots.ROOM)
          .guardPrime(false);
      if (limits.insecureDegree() > 0) {
        builder.insecureDegree(degree);
      } else {
        builder.securityBits(limits.securityBits()).degree(degree);
      }
      try {
        return Optional.of((bootstraps ? builder.bootstrapping(Slots.LIMIT) : builder).build())
            .filter(Family::isEven);
      } catch (IllegalArgumentException tooLarge) {
        return Optional.empty();
      }
    });
  }

  /** Whether each scale is near its prime, and a product comes to the scale of the next level. */
  private static boolean isEven(CkksParameters parameters) {
    return IntStream.rangeClosed(parameters.lowestLevel() + 1, parameters.freshLevel())
        .allMatch(level -> {
          double excess = parameters.scale(level) / (double) parameters.prime(level);
          double product = excess * parameters.scale(level) / parameters.scale(level - 1);
          return Math.abs(excess - 1) < 0x1p-7 && Math.abs(product - 1) < 0x1p-48;
        });
  }
}
