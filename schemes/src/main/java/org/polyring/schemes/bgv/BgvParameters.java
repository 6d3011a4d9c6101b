package org.polyring.schemes.bgv;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.concurrent.Executor;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.integer.IntegerParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Revival;

/**
 * The parameters of BGV. Each level has a prime that takes the noise of a product back to that of a
 * rounding. Where it can, the builder picks primes that are 1 modulo t, so that scales stay 1.
 */
@SuppressWarnings("serial") // No field is written: Stored stands in.
public final class BgvParameters extends IntegerParameters {
  @Serial
  private static final long serialVersionUID = 1;

  private final int depth;

  private BgvParameters(Builder builder) {
    super(builder);
    depth = depthWithin(builder, topLevel() - super.lowestLevel());
  }

  /** A builder for depth 1, t = 65537 and 128-bit security. */
  public static Builder builder() {
    return new Builder();
  }

  /** Reads what {@link #writeTo} wrote, and checks its security again. */
  public static BgvParameters read(InputStream in) throws IOException {
    return readSecure(builder(), in);
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  public static BgvParameters readInsecure(InputStream in) throws IOException {
    return readAny(builder(), in);
  }

  /** Equal parameters whose operations share their limbs with an executor. */
  public BgvParameters withExecutor(Executor executor) {
    return copy(builder().executor(executor));
  }

  @Override
  public int depth() {
    return depth;
  }

  @Override
  public int lowestLevel() {
    return topLevel() - depth;
  }

  @Override
  protected BigInteger phaseFactor(int level, double scale) {
    // Then t times the phase is, modulo Q, a small number that is scale·m modulo t.
    BigInteger t = BigInteger.valueOf(plaintextModulus());
    BigInteger inverse = ring(level).modulus().negate().modInverse(t);
    return inverse.multiply(BigInteger.valueOf((long) scale)).mod(t);
  }

  @Override
  protected void requireScale(double scale) {
    BigInteger common =
        BigInteger.valueOf((long) scale).gcd(BigInteger.valueOf(plaintextModulus()));
    if (!(scale >= 1 && (long) scale < plaintextModulus() && scale == Math.rint(scale))
        || !common.equals(BigInteger.ONE)) {
      throw new IllegalArgumentException(
          "the scale is %s, but must be an invertible residue modulo %d"
              .formatted(scale, plaintextModulus()));
    }
  }

  @Override
  protected BgvCiphertext newCiphertext() {
    return new BgvCiphertext(this);
  }

  @Serial
  private Object writeReplace() {
    return new Stored(toBytes());
  }

  private static final class Stored implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private static final Revival REVIVAL = new Revival(BgvParameters::readInsecure);

    private final byte[] bytes;

    Stored(byte[] bytes) {
      this.bytes = bytes;
    }

    @Serial
    private Object readResolve() throws InvalidObjectException {
      return REVIVAL.revive(bytes);
    }
  }

  /** Chooses the parameters of BGV. */
  public static final class Builder extends IntegerParameters.Builder<Builder, BgvParameters> {
    private static final int MAX_PRIME_BITS = 60;

    private Builder() {
      super("BGV", 53); // A scale is a residue, and a double holds it.
    }

    @Override
    protected long[] primesFor(int degree, long[] excluded) {
      NoiseEstimate floor = noiseModel(degree).fresh();
      long[] base = primesToHold(floor.shift(1), degree, excluded);
      int depth = depthOr(1);
      if (depth == 0) {
        return base;
      }
      // Squares of up to twice the floor come back below it, so the noise is stable at any depth.
      double t = Bits.of((double) plaintextModulus());
      int bits = (int) Math.ceil(t + floor.peakBits() + 2 * additionBits() + 2.2);
      if (bits > MAX_PRIME_BITS) {
        throw new IllegalArgumentException(
            "a level would need a prime of %d bits, of at most 60; lower plaintextModulus or additions, or use BFV"
                .formatted(bits));
      }
      // From this size on, enough primes are 1 modulo t as well.
      int ample = (int) Math.ceil(t + Bits.of(2.0 * degree * depth)) + 9;
      long[] taken = concat(base, excluded);
      return concat(
          base,
          ample <= MAX_PRIME_BITS
              ? NttPrimes.find(degree, Math.max(bits, ample), depth, plaintextModulus(), taken)
              : NttPrimes.find(degree, bits, depth, 1, taken));
    }

    private static long[] concat(long[] first, long[] second) {
      return LongStream.concat(LongStream.of(first), LongStream.of(second)).toArray();
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected BgvParameters create() {
      return new BgvParameters(this);
    }
  }
}
