package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Memo;
import org.polyring.schemes.internal.bootstrap.Budget;
import org.polyring.schemes.internal.bootstrap.Circuit;
import org.polyring.schemes.internal.bootstrap.Encapsulation;
import org.polyring.schemes.internal.bootstrap.Layout;

/** What a bootstrap promises and what it costs, known before any key is made. Immutable. */
public final class BootstrapParameters {
  /** The least degree for which the sparse secret's weight and modulus are published. */
  static final int LEAST_SECURE_DEGREE = 1 << 16;

  /** How much P exceeds a digit, so that a rotation adds no more noise than a rescale. */
  static final int SPECIAL_MARGIN_BITS = 3;

  /** With more digits, the keys take more for each slot than at twice the degree. */
  static final int MOST_DIGITS = 10;

  /** The least magnitude bound over the range: with the headroom, it sets the lowest modulus. */
  static final int ROOM = 128;

  /** Stored parameters name their circuit, since their primes and keys suit no other. */
  static final byte VERSION = 1;

  private static final double FAILURE_PROBABILITY = 0x1p-128;

  private final CkksParameters parameters;
  private final double range;
  private final Budget budget;
  final Layout layout;
  final Memo<Encapsulation> encapsulation;
  final Memo<Circuit> circuit;

  /** The parameters need be complete only as far as their levels and scales. */
  BootstrapParameters(CkksParameters parameters, double range) {
    this.parameters = parameters;
    this.range = range;
    int top = parameters.topLevel();
    if (parameters.keySwitchNoise(top).deviationBits() > rounding().deviationBits() + 1) {
      throw new IllegalArgumentException(
          "the special primes are too small for a precise bootstrap; leave their choice to the builder");
    }
    int inputLimbs = parameters.lowestLevel() + 1;
    budget = budget(parameters, range);
    layout = new Layout(budget, parameters.freshLevel() + 1);
    encapsulation = new Memo<>(() -> new Encapsulation(parameters.chain(), inputLimbs));
    circuit = new Memo<>(() -> new Circuit(layout, encapsulation.get(), parameters.chain()));
  }

  /** The primes of the levels up to the fresh one, and above them those of a bootstrap. */
  static long[] extend(CkksParameters plain, double range, long[] excluded) {
    Checks.range("the degree for bootstrapping", plain.degree(), 2 * Budget.SPARSE_WEIGHT, 1 << 17);
    int security = plain.securityBits();
    if (plain.parties() > 1
        || security > 128
        || (security > 0 && plain.degree() < LEAST_SECURE_DEGREE)) {
      throw new IllegalArgumentException(
          "the sparse secret of bootstrapping is published only for one party, 128-bit security and degrees from 65536");
    }
    Encapsulation.specialBits(plain.modulusBits(plain.lowestLevel()));
    long[] given = plain.primes();
    long[] primes =
        budget(plain, range).extend(Arrays.copyOf(given, plain.freshLevel() + 1), excluded);
    if (plain.freshLevel() < plain.topLevel() && !Arrays.equals(given, primes)) {
      throw new IllegalArgumentException(
          "bootstrapping chooses the primes above level %d; give only those up to it"
              .formatted(plain.freshLevel()));
    }
    return primes;
  }

  private static Budget budget(CkksParameters parameters, double range) {
    int lowest = parameters.lowestLevel();
    return new Budget(
        parameters.degree(),
        parameters.slotCount(),
        Arrays.stream(parameters.primes(), 0, lowest + 1)
            .asDoubleStream()
            .reduce(1, (a, b) -> a * b),
        parameters.scale(lowest),
        parameters.scale(parameters.freshLevel()),
        range,
        Math.min(FAILURE_PROBABILITY, parameters.failureProbability()));
  }

  /**
   * The largest real or imaginary part that a slot may have. Beyond it the error can grow with the
   * fifth power of the values.
   */
  public double range() {
    return range;
  }

  /**
   * The bits after the point that a bootstrap keeps, for any values in range: the root mean square
   * of the errors that it adds to the slots is at most about 2^-precisionBits.
   */
  public double precisionBits() {
    double scale = parameters.scale(parameters.freshLevel());
    return parameters.precisionBits(noise(scale).plusIndependent(rounding()), scale);
  }

  /** The chance that one bootstrap meets a multiple of the lowest modulus too large to remove. */
  public double failureProbability() {
    return budget.failureProbability();
  }

  /** The lowest modulus in the units of the slots. The reduction removes multiples of this. */
  public double period() {
    return budget.period();
  }

  /** The largest multiple of the {@link #period} that the reduction removes. */
  public int overflowBound() {
    return budget.overflow();
  }

  /** The memory that the keys of {@link KeyRequest#bootstrapping} take. Stored, it is under half. */
  public long keyBytes() {
    return parameters.keyBytes(KeyRequest.bootstrapping());
  }

  /** About how much more memory the encoded matrices, and one bootstrap at a time, take. */
  public long workingBytes() {
    return layout.workingBytes(parameters.specialPrimes().length);
  }

  KeyRequest request() {
    KeyRequest request = KeyRequest.multiplication().atLevel(layout.coefficientLimbs() - 1);
    for (Map.Entry<Integer, Integer> key : layout.galoisLimbs().entrySet()) {
      request = request.and(KeyRequest.automorphisms(key.getKey()).atLevel(key.getValue() - 1));
    }
    return request;
  }

  /** What the stages add to the slots of a result at this scale, before the last rescale. */
  NoiseEstimate noise(double scale) {
    double bits = Bits.of(budget.error() * scale);
    return new NoiseEstimate(bits - Bits.of(parameters.slotCount()) / 2, bits);
  }

  /** With sparse slots the last rescale is followed by a sum with a rotation. */
  NoiseEstimate rounding() {
    boolean sparse = 2 * parameters.slotCount() < parameters.degree();
    return parameters.noiseModel().rounding(2).shift(sparse ? 1 : 0);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "Bootstrapping: values up to %s, with an error near 2^-%.1f; failure probability %s; %.0f MB of keys",
        range,
        precisionBits(),
        failureProbability() == 0 ? "0" : "2^" + Math.round(Bits.of(failureProbability())),
        1e-6 * keyBytes());
  }
}
