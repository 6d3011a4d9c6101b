package org.polyring.schemes.ckks;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.Poly;
import org.polyring.encoding.CkksEncoder;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Memo;
import org.polyring.schemes.internal.Revival;

/**
 * The parameters of CKKS.
 *
 * <p>Each level has its own scale: the square of the one above, over the prime between them. The
 * primes, or with explicit ones the first scale, are chosen to keep all of these near 2^scaleBits.
 */
@SuppressWarnings("serial") // No field is written: Stored stands in.
public final class CkksParameters extends RlweParameters {
  @Serial
  private static final long serialVersionUID = 1;

  /** Above the largest value: a bit for the sign, and one by which decryption sees an overflow. */
  private static final int HEADROOM_BITS = 2;

  private final int scaleBits;
  private final double magnitudeBound;
  private final int slotCount;
  private final int lowestLevel;
  private final int depth;
  private final double[] scales;
  private final @Nullable BootstrapParameters bootstrapping;
  final Memo<CkksEncoder> encoder;

  /** With a range of 0, there is no bootstrapping. */
  private CkksParameters(Builder builder, double range) {
    super(builder);
    scaleBits = builder.scaleBitsFor(degree(), prime(builder.topPlainLevel));
    double bound = builder.magnitudeBoundFor(modulusBits(0) - scaleBits);
    slotCount = builder.slotCount(degree());
    lowestLevel = firstLevelOf(scaleBits + Bits.of(bound) + HEADROOM_BITS);
    depth = depthWithin(builder, builder.topPlainLevel - lowestLevel);
    scales = Scales.of(primes(), scaleBits, lowestLevel, lowestLevel + depth);
    magnitudeBound = Math.min(bound, builder.magnitudeBoundFor(spareBits()));
    if (magnitudeBound > 1 && Bits.of(magnitudeBound) + 1 > spareBits()) {
      throw new IllegalArgumentException(
          "these primes let the scale grow until the last level cannot hold values of %s; use primes nearer to 2^%d, or lower magnitudeBound"
              .formatted(magnitudeBound, scaleBits));
    }
    encoder = new Memo<>(() -> CkksEncoder.of(rotations(), slotCount));
    if (precisionBits() < 1) {
      throw new IllegalArgumentException(
          "a scale of %d bits drowns in the noise at degree %d; raise scaleBits"
              .formatted(scaleBits, degree()));
    }
    bootstrapping = range == 0 ? null : new BootstrapParameters(this, range);
  }

  /** What the modulus leaves above the scale of the last product. Explicit primes can move that. */
  private double spareBits() {
    return depth == 0
        ? modulusBits(lowestLevel) - scaleBits
        : modulusBits(lowestLevel + 1) - 2 * Bits.of(scales[lowestLevel + 1]);
  }

  private int firstLevelOf(double bits) {
    for (int level = 0; level <= topLevel(); level++) {
      if (modulusBits(level) > bits - 0.5) {
        return level;
      }
    }
    throw new IllegalArgumentException(
        "the primes have %d bits, but the scale and the values need %d; add a prime, or lower scaleBits or magnitudeBound"
            .formatted(Math.round(modulusBits(topLevel())), Math.round(bits)));
  }

  /** A builder for depth 1, a scale of 40 bits, all the slots and 128-bit security. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads what {@link #writeTo} wrote, and checks its security again. */
  public static CkksParameters read(InputStream in) throws IOException {
    return readSecure(builder(), in);
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  public static CkksParameters readInsecure(InputStream in) throws IOException {
    return readAny(builder(), in);
  }

  /** Equal parameters whose operations share their limbs with an executor. */
  public CkksParameters withExecutor(Executor executor) {
    return copy(builder().executor(executor));
  }

  /** The base-2 logarithm of the nominal scale. {@link #scale} gives the exact ones. */
  public int scaleBits() {
    return scaleBits;
  }

  /** The largest absolute value that an input, a step between, or a result may have. */
  public double magnitudeBound() {
    return magnitudeBound;
  }

  /** The {@link CkksCiphertext#precisionBits precision} of an encryption under the public key. */
  public double precisionBits() {
    return precisionBits(noiseModel().fresh(), scale(freshLevel()));
  }

  /** What a bootstrap promises and costs, under parameters that were built for it. */
  public BootstrapParameters bootstrapParameters() {
    if (bootstrapping == null) {
      throw new IllegalArgumentException(
          "these parameters cannot bootstrap; call bootstrapping() on their builder");
    }
    return bootstrapping;
  }

  double precisionBits(NoiseEstimate noise, double scale) {
    // A slot sums the 2n coefficients that decoding reads. Doubles limit the rest.
    return Math.min(50, Bits.of(scale) - noise.deviationBits() - Bits.of(2.0 * slotCount) / 2);
  }

  @Override
  public int slotCount() {
    return slotCount;
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public int lowestLevel() {
    return lowestLevel;
  }

  @Override
  public int freshLevel() {
    return lowestLevel + depth;
  }

  @Override
  public double scale(int level) {
    return scales[Checks.range("level", level, 0, topLevel())];
  }

  @Override
  protected void writeFields(ByteBuffer fields) {
    fields.putInt(slotCount).put((byte) scaleBits).putDouble(magnitudeBound);
    if (bootstrapping != null) {
      fields.put(BootstrapParameters.VERSION).putDouble(bootstrapping.range());
    }
  }

  @Override
  protected KeyRequest bootstrappingRequest() {
    return bootstrapParameters().request();
  }

  @Override
  protected List<KeySwitch> bootstrappingPlans() {
    return bootstrapping == null ? List.of() : bootstrapping.encapsulation.get().plans();
  }

  @Override
  protected List<SwitchingKey> bootstrappingKeys(Poly secret, Sampler sampler, Distribution noise) {
    return bootstrapParameters().encapsulation.get().keys(secret, sampler, noise);
  }

  @Override
  protected String explainValues() {
    return String.format(
        Locale.ROOT,
        "Values: at most %.6g in size, at scale 2^%d, with a fresh error near 2^-%.1f%s",
        magnitudeBound,
        scaleBits,
        precisionBits(),
        bootstrapping == null ? "" : "\n" + bootstrapping);
  }

  @Override
  protected int rowLength() {
    return slotCount;
  }

  @Override
  protected CkksCiphertext newCiphertext() {
    return new CkksCiphertext(this);
  }

  @Override
  protected void requireScale(double scale) {
    if (!(scale > 0 && Double.isFinite(scale))) {
      throw new IllegalArgumentException(
          "the scale is " + scale + ", but must be positive and finite");
    }
  }

  @Serial
  private Object writeReplace() {
    return new Stored(toBytes());
  }

  private static final class Stored implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private static final Revival REVIVAL = new Revival(CkksParameters::readInsecure);

    private final byte[] bytes;

    Stored(byte[] bytes) {
      this.bytes = bytes;
    }

    @Serial
    private Object readResolve() throws InvalidObjectException {
      return REVIVAL.revive(bytes);
    }
  }

  /** Chooses the parameters of CKKS. */
  public static final class Builder extends ParametersBuilder<Builder, CkksParameters> {
    private static final int MIN_SCALE_BITS = 16;
    private static final int MAX_PRIME_BITS = 60;

    // Zero where the caller has left the choice to us.
    private int scaleBits;
    private int precisionBits;
    private double magnitudeBound;
    private double range;

    /** The top level of the choice at hand, before bootstrapping adds its primes. */
    private int topPlainLevel;

    private Builder() {
      super("CKKS");
    }

    /** The size of the scale, and of each level's prime, from 16 to 60. Below 50 is quickest. */
    public Builder scaleBits(int bits) {
      scaleBits = Checks.range("scaleBits", bits, MIN_SCALE_BITS, MAX_PRIME_BITS);
      precisionBits = 0;
      return this;
    }

    /**
     * In place of {@link #scaleBits}: chooses the scale that leaves this many bits after the point,
     * once a value of size 1 has been rotated and then squared at each level.
     */
    public Builder precisionBits(int bits) {
      precisionBits = Checks.range("precisionBits", bits, 1, 45);
      scaleBits = 0;
      return this;
    }

    /**
     * The largest absolute value of an input, a step between, or a result. The default is 256, or
     * what explicit primes allow.
     */
    public Builder magnitudeBound(double bound) {
      if (!(bound >= 1 && bound <= 0x1p100)) {
        throw new IllegalArgumentException(
            "magnitudeBound is " + bound + ", but must be from 1 to 2^100");
      }
      magnitudeBound = bound;
      return this;
    }

    /** As {@link #bootstrapping(double)}, for values from -1 to 1. */
    public Builder bootstrapping() {
      return bootstrapping(1);
    }

    /**
     * Adds the primes of bootstrapping above the others, so that the depth counts the levels left
     * after it. Unless primes are given, the magnitude bound becomes at least 128 times the range.
     *
     * @param range the largest real or imaginary part of a value that is bootstrapped; the error
     *     is in proportion to it
     */
    public Builder bootstrapping(double range) {
      if (!(range >= 0x1p-20 && range <= 0x1p20)) {
        throw new IllegalArgumentException(
            "the range is " + range + ", but must be from 2^-20 to 2^20");
      }
      this.range = range;
      return this;
    }

    private int scaleBitsFor(int degree, long topPrime) {
      if (precisionBits == 0) {
        return scaleBits > 0 ? scaleBits : hasPrimes() ? scaleBitsNear(topPrime) : 40;
      }
      // A key switch adds up to 16 roundings, and each squaring doubles the error.
      double noise =
          noiseModel(degree).fresh().deviationBits() + Bits.of(2.0 * slotCount(degree)) / 2;
      int bits = Math.max(20, precisionBits + (int) Math.ceil(noise) + 4 + depthOr(1));
      if (bits > MAX_PRIME_BITS) {
        throw new IllegalArgumentException(
            "the scale would need %d bits, of at most 60; lower precisionBits or depth"
                .formatted(bits));
      }
      return bits;
    }

    private static int scaleBitsNear(long prime) {
      int bits = (int) Math.round(Bits.of((double) prime));
      return Math.max(MIN_SCALE_BITS, Math.min(MAX_PRIME_BITS, bits));
    }

    private double magnitudeBoundFor(double spareBits) {
      if (!hasPrimes()) {
        return Math.max(
            magnitudeBound > 0 ? magnitudeBound : 256, BootstrapParameters.ROOM * range);
      }
      return magnitudeBound > 0
          ? magnitudeBound
          : Math.max(1, Math.scalb(1.0, (int) Math.rint(spareBits) - HEADROOM_BITS));
    }

    private int slotCount(int degree) {
      return Integer.highestOneBit(2 * slotsOr(degree / 2) - 1);
    }

    @Override
    protected long[] primesFor(int degree, long[] excluded) {
      int bits = scaleBitsFor(degree, 0);
      int base = bits + (int) Math.ceil(Bits.of(magnitudeBoundFor(0)) - 1e-9) + HEADROOM_BITS;
      int count = (base + MAX_PRIME_BITS - 1) / MAX_PRIME_BITS;
      ModulusChain built = ModulusChain.builder(degree)
          .below((base + count - 1) / count, count)
          .around(bits, depthOr(1))
          .primes(excluded) // Only so that the others avoid them.
          .special(MAX_PRIME_BITS + 2, 1)
          .build();
      return built.ring(count + depthOr(1)).limbModuli();
    }

    @Override
    protected long[] extendPrimes(long[] primes, long[] excluded) {
      topPlainLevel = primes.length - 1;
      return range == 0
          ? primes
          : BootstrapParameters.extend(new CkksParameters(this, 0), range, excluded);
    }

    @Override
    protected int leastDegree() {
      return range == 0 ? super.leastDegree() : BootstrapParameters.LEAST_SECURE_DEGREE;
    }

    @Override
    protected int mostDigits() {
      return range == 0 ? super.mostDigits() : BootstrapParameters.MOST_DIGITS;
    }

    @Override
    protected int specialMarginBits() {
      return range == 0 ? 0 : BootstrapParameters.SPECIAL_MARGIN_BITS;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected int slotsAt(int degree) {
      return degree / 2;
    }

    @Override
    protected String slotAdvice() {
      return "ask for fewer";
    }

    @Override
    protected String sizeAdvice() {
      return "lower depth, scaleBits or magnitudeBound";
    }

    @Override
    protected void readFields(ByteBuffer fields) {
      slots(Checks.powerOfTwo("slots", fields.getInt(), 1, Integer.MAX_VALUE));
      scaleBits(fields.get()).magnitudeBound(fields.getDouble());
      if (fields.hasRemaining()) {
        Checks.range("the version of bootstrapping", fields.get(), 1, BootstrapParameters.VERSION);
        bootstrapping(fields.getDouble());
      }
    }

    @Override
    protected CkksParameters create() {
      return new CkksParameters(this, range);
    }
  }
}
