package org.polyring.ir.internal.scheme;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;

/**
 * A dry run of CKKS, which checks on the values what {@link CkksBackend} takes on trust. Its refusals
 * give sizes, and no value. It serves one run, on one thread.
 */
public final class DryCkks extends CkksBackend {
  /** A constant in f32 may take a value so far past the end of an interval, in proportion to it. */
  private static final double SLACK = 0x1p-22;

  /** What a bootstrap needs of the first prime, beyond the scale and the range. */
  private static final int BOOTSTRAP_BITS = 5;

  private final DryRun<CkksCiphertext, double[]> run;
  private final AtomicReference<DryRun.@Nullable Step<double[]>> latest;
  private final @Nullable Predicate<Misfit> refuses;
  private int checked;

  private DryCkks(
      Ckks scheme,
      DryRun<CkksCiphertext, double[]> run,
      AtomicReference<DryRun.@Nullable Step<double[]>> latest,
      @Nullable Predicate<Misfit> refuses) {
    super(scheme, scheme.evaluator(run), run, false);
    this.run = run;
    this.latest = latest;
    this.refuses = refuses;
  }

  /** Without a test of what it {@code refuses}, a run only looks for keys, and has no true values. */
  static DryCkks start(Ckks scheme, @Nullable Predicate<Misfit> refuses) {
    var latest = new AtomicReference<DryRun.@Nullable Step<double[]>>();
    return new DryCkks(scheme, scheme.dryRun(latest::set), latest, refuses);
  }

  /** Tells whether a value of this size ends the run. */
  private boolean isRefused(boolean fits, double size) {
    checked++;
    return !fits && refuses != null && refuses.test(new Misfit(checked, size));
  }

  /** Decryption would ask for a range that fits, so the slots are read from a step. */
  private double[] values(Ciphertext a) {
    steps.copy(own(a), steps.newCiphertext());
    return requireNonNull(latest.get()).values();
  }

  private CkksCiphertext holding(double[] values, Ciphertext like) {
    if (isRefused(largest(values) <= MAX_RANGE, largest(values))) {
      throw refusal("values pass 2^100; scale them down");
    }
    return run.encrypt(
        scheme().encode(values).inputRange(-MAX_RANGE, MAX_RANGE), like.level(), like.scale());
  }

  /** Returns a stand-in with the level and the scale of a, which lies in any interval. */
  private CkksCiphertext blank(Ciphertext a, double lower, double upper) {
    double[] values = new double[parameters().slotCount()];
    Arrays.fill(values, lower / 2 + upper / 2);
    return run.encrypt(scheme().encode(values).inputRange(lower, upper), a.level(), a.scale());
  }

  private static IllegalArgumentException refusal(String format, Object... arguments) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, arguments));
  }

  /** No coefficient of the phase is larger than the root mean square of the slots, times the scale. */
  @Override
  public Message decrypt(Ciphertext a, boolean coefficients, Key key) {
    double[] values = values(a);
    double norm = Math.sqrt(Arrays.stream(values).map(x -> x * x).sum() / values.length);
    double room = room(a.level(), a.scale());
    if (isRefused(norm <= room, norm)) {
      throw refusal("a result would outgrow its modulus: %s", advice(largest(values), room));
    }
    return new Message(values);
  }

  @Override
  public Ciphertext evaluate(
      Chebyshev series, Ciphertext a, int level, BigInteger scale, Ciphertext out) {
    double[] values = values(a);
    var interval = new Range(series.lower(), series.upper());
    double excess = Arrays.stream(values)
        .map(x -> Math.max(interval.low() - x, x - interval.high()))
        .max()
        .orElseThrow();
    boolean fits = excess <= SLACK * interval.magnitude() || (refuses != null && isPower(series));
    if (isRefused(fits, excess)) {
      throw refusal(
          "the Chebyshev series holds on %s, but its operand would leave that by up to 2^%s; scale the values down, or compile the approximation for a wider domain",
          interval, bits(excess));
    }
    Ciphertext shape =
        super.evaluate(series, blank(a, series.lower(), series.upper()), level, scale, out);
    // Outside its interval a series overflows. The sine stays finite, and still tells operands
    // apart.
    DoubleUnaryOperator function = fits ? series : Math::sin;
    return refuses == null ? shape : holding(Arrays.stream(values).map(function).toArray(), shape);
  }

  /** A multiple of one power of x approximates nothing, and so holds outside its interval too. */
  private static boolean isPower(Chebyshev series) {
    double[] own = series.coefficients();
    int degree = series.degree();
    double magnitude = new Range(series.lower(), series.upper()).magnitude();
    double[] power = Chebyshev.approximate(
            x -> Math.pow(x / magnitude, degree), series.lower(), series.upper(), degree)
        .coefficients();
    double factor = own[degree] / power[degree];
    return IntStream.range(0, degree)
        .allMatch(k -> Math.abs(own[k] - factor * power[k]) <= SLACK * Math.abs(own[degree]));
  }

  /** Says what else a range of so many bits takes, if the first prime is too small for it. */
  private String roomForBootstrap(int rangeBits) {
    int needed = rangeBits + BOOTSTRAP_BITS;
    return Math.round(log2((double) parameters().prime(0) / parameters().scale(0))) >= needed
        ? ""
        : "compile so that heir-opt's first-mod-bits less scaling-mod-bits is %s, and "
            .formatted(needed);
  }

  @Override
  public Ciphertext bootstrap(Ciphertext a, int level, BigInteger scale, Ciphertext out) {
    double[] values = values(a);
    double range = bootstrapRange();
    if (isRefused(largest(values) <= range * (1 + SLACK), largest(values))) {
      int bits = bits(largest(values));
      throw refusal(
          "a bootstrap takes values in %s, but its operand would reach up to 2^%s; scale the values down, or %sgive every role --bootstrap-range %s (in Java, bootstrapRange)",
          Range.within(range), bits, roomForBootstrap(bits), Math.pow(2, bits));
    }
    Ciphertext shape = super.bootstrap(blank(a, -range, range), level, scale, out);
    return refuses == null ? shape : holding(values, shape);
  }
}
