package org.polyring.schemes.internal.bootstrap;

import static org.polyring.schemes.internal.keys.Encapsulation.SPARSE_WEIGHT;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.Lazy;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.chain.Sizing;
import org.polyring.schemes.internal.keys.Encapsulation;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Ladder;

/** What a bootstrap promises and what it costs, known before any key is made. Immutable. */
public final class BootstrapPlan {
  /**
   * The sparse secret's weight and modulus are published from degree 65536. With over ten digits the
   * keys take more for each slot than at twice the degree. With P three bits above a digit, a rotation
   * adds no more noise than a rescale.
   */
  public static final Sizing.Limits LIMITS = new Sizing.Limits(1 << 16, 10, 3);

  /** Stored parameters name their circuit, since their primes and keys suit no other. */
  public static final byte OWN_PRIMES = 1;

  /** The circuit that shares its primes with the program. */
  public static final byte SHARED_PRIMES = 2;

  /** Who shares primes is short of modulus, and so gets the precision of a float at most. */
  private static final double SHARED_PRECISION_BITS = 24;

  public final Wish wish;
  final CkksRules rules;
  final Layout layout;
  final Lazy<Stages> stages;

  public BootstrapPlan(CkksRules rules, Security security, Wish wish) {
    Chain chain = rules.chain;
    this.rules = rules;
    this.wish = wish;
    layout = new Layout(
        budget(chain.degree(), chain.primes(), rules.ladder, security, wish), chain.topLevel());
    stages = new Lazy<>(() -> new Stages(layout, rules));
    if (rules.keySwitchNoise(chain.topLevel()).deviationBits() > rounding().deviationBits() + 1) {
      throw new IllegalArgumentException(
          "the special primes are too small for a precise bootstrap; leave their choice to the builder");
    }
  }

  /** The primes of the levels up to the fresh one, and above them those of a bootstrap. */
  public static long[] extend(int degree, long[] given, Ladder ladder, Request request, Wish wish) {
    Checks.range("the degree for bootstrapping", degree, 2 * SPARSE_WEIGHT, Request.MAX_DEGREE);
    Security security = request.security();
    if (security.parties() > 1
        || security.bits() > 128
        || (!security.isInsecure() && degree < LIMITS.leastDegree())) {
      throw new IllegalArgumentException(
          "the sparse secret of bootstrapping is published only for one party, 128-bit security and degrees from 65536");
    }
    Encapsulation.specialBits(Bits.ofProduct(given, 0, ladder.lowestLevel() + 1));
    if (wish.sharesLevels()) {
      return withMissingPrimes(degree, given, ladder, request, wish);
    }
    int count = ladder.freshLevel() + 1;
    long[] primes = budget(degree, given, ladder, security, wish)
        .extend(Arrays.copyOf(given, count), request.specialPrimes());
    if (count < given.length && !Arrays.equals(given, primes)) {
      throw new IllegalArgumentException(
          "bootstrapping chooses the primes above level %d; give only those up to it"
              .formatted(ladder.freshLevel()));
    }
    return primes;
  }

  /** Primes on top change which of the others each step meets, so the plan is made anew for them. */
  private static long[] withMissingPrimes(
      int degree, long[] given, Ladder ladder, Request request, Wish wish) {
    int missing = budget(degree, given, ladder, request.security(), wish).limbs()
        - (given.length - 1 - wish.level());
    if (missing <= 0) {
      return given;
    }
    long[] primes = given;
    for (int i = 0; i < Math.max(1, missing - 1); i++) {
      primes = Budget.withPrime(degree, primes, Supply.MAX_PRIME_BITS, request.specialPrimes());
    }
    return withMissingPrimes(degree, primes, ladder, request, wish);
  }

  private static Budget budget(
      int degree, long[] primes, Ladder ladder, Security security, Wish wish) {
    int lowest = ladder.lowestLevel();
    int output = wish.outputLevel(ladder);
    var goal = new Goal(
        degree,
        ladder.slotCount(),
        Arrays.stream(primes, 0, lowest + 1).asDoubleStream().reduce(1, (a, b) -> a * b),
        ladder.scale(lowest),
        ladder.scale(output),
        wish.range(),
        Math.min(Security.FAILURE_PROBABILITY, security.failureProbability()),
        wish.sharesLevels() ? SHARED_PRECISION_BITS : Double.POSITIVE_INFINITY);
    List<Double> topDown = IntStream.range(1, primes.length - output)
        .mapToObj(i -> Bits.of((double) primes[primes.length - i]))
        .toList();
    return new Budget(
        goal, wish.sharesLevels() ? new Supply.Shared(topDown) : new Supply.Fitted(degree));
  }

  /** The level of a result. */
  public int level() {
    return wish.outputLevel(rules.ladder);
  }

  public KeySpace.Bootstrapping keys() {
    return new KeySpace.Bootstrapping(
        layout.keyRequest(),
        Encapsulation.bytes(rules.chain, rules.lowestLevel()),
        new Lazy<>(() -> new Encapsulation(rules.chain, rules.lowestLevel())));
  }

  public double range() {
    return layout.budget.goal.range();
  }

  public double precisionBits() {
    double scale = rules.scale(level());
    return rules.ladder.precisionBits(noise(scale).plusIndependent(rounding()), scale);
  }

  public double failureProbability() {
    return layout.budget.failureProbability();
  }

  public double period() {
    return layout.budget.target.period();
  }

  public int overflowBound() {
    return layout.budget.overflow;
  }

  public long workingBytes() {
    return layout.workingBytes(rules.chain);
  }

  /** What the stages add to the slots of a result at this scale, before the last rescale. */
  NoiseEstimate noise(double scale) {
    double bits = Bits.of(layout.budget.target.error() * scale);
    return new NoiseEstimate(bits - Bits.of(rules.slotCount()) / 2, bits);
  }

  /** With sparse slots the last rescale is followed by a sum with a rotation. */
  NoiseEstimate rounding() {
    return rules.model.rounding(2).shift(layout.isSparse() ? 1 : 0);
  }
}
