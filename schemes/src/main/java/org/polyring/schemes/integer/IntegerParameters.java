package org.polyring.schemes.integer;

import java.io.Serial;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Memo;
import org.polyring.schemes.internal.SpecialPrimes;

/** The parameters that BGV and BFV both have. */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class IntegerParameters extends RlweParameters {
  @Serial
  private static final long serialVersionUID = 1;

  private final long t;
  private final int reserveBits;
  private final int slotCount;
  private final int lowestLevel;
  final Memo<Encoders> encoders;

  /** Takes the choice that a builder has just made. */
  @SuppressWarnings("this-escape") // The memo runs only after construction.
  protected IntegerParameters(Builder<?, ?> builder) {
    super(builder);
    t = builder.t;
    reserveBits = builder.reserveBits;
    slotCount = builder.slotsAt(degree());
    encoders = new Memo<>(() -> new Encoders(this));
    for (long q : primes()) {
      if (t % q == 0) {
        throw new IllegalArgumentException(
            "the prime %d divides the plaintext modulus; choose another".formatted(q));
      }
    }
    lowestLevel = firstLevelThatHolds(noiseModel().fresh());
  }

  private int firstLevelThatHolds(NoiseEstimate noise) {
    for (int level = 0; level <= topLevel(); level++) {
      if (holds(noise, level)) {
        return level;
      }
    }
    throw new IllegalArgumentException(
        "%d bits of primes cannot hold even a fresh ciphertext; add a prime, or lower plaintextModulus or reserveBits"
            .formatted(Math.round(modulusBits(topLevel()))));
  }

  @Override
  public int lowestLevel() {
    return lowestLevel;
  }

  /** The modulus t of the values. */
  public final long plaintextModulus() {
    return t;
  }

  /** The ring of messages, modulo t. */
  public final Ring plaintextRing() {
    return encoders.get().ring;
  }

  /**
   * N if t is a prime that is 1 modulo 2N. A prime that is 1 modulo only 2n gives n slots, and any
   * other t gives one.
   */
  @Override
  public final int slotCount() {
    return slotCount;
  }

  @Override
  public final double scale(int level) {
    Checks.range("level", level, 0, topLevel());
    return 1;
  }

  /** How many times this noise can double at a level before decryption may fail. */
  public final double noiseBudget(NoiseEstimate noise, int level) {
    return modulusBits(level) - Bits.of(2.0 * t) - noiseModel().boundBits(noise);
  }

  /** Whether this noise leaves the reserve at a level. */
  protected final boolean holds(NoiseEstimate noise, int level) {
    return noiseBudget(noise, level) > reserveBits;
  }

  /** The residue f for which the phase of a ciphertext is near Q·f·m/t. */
  protected abstract BigInteger phaseFactor(int level, double scale);

  /** Lets this package reach the scheme's check. */
  final void checkScale(double scale) {
    requireScale(scale);
  }

  @Override
  protected final int rowLength() {
    return Math.max(1, slotCount / 2);
  }

  @Override
  protected final void writeFields(ByteBuffer fields) {
    fields.putLong(t).putChar((char) reserveBits);
  }

  @Override
  protected final String explainValues() {
    return String.format(
        Locale.ROOT,
        "Values: integers modulo %d, with a fresh noise budget of %.0f bits",
        t,
        Math.floor(noiseBudget(noiseModel().fresh(), topLevel())));
  }

  /**
   * Chooses the parameters of BGV or BFV. Besides the depth, they leave room for sums between the
   * products, and for one sum over all slots at the end.
   *
   * @param <B> the scheme's builder
   * @param <P> the scheme's parameters
   */
  public abstract static class Builder<B extends Builder<B, P>, P extends IntegerParameters>
      extends ParametersBuilder<B, P> {
    private final int maxPlaintextBits;
    private long t = 65537;
    private int additions = 16;
    private int reserveBits;

    /** For the schemes of this module. */
    protected Builder(String scheme, int maxPlaintextBits) {
      super(scheme);
      this.maxPlaintextBits = maxPlaintextBits;
    }

    /** The modulus t of the values. The default, 65537, gives N slots up to degree 32768. */
    public B plaintextModulus(long t) {
      if (t < 2 || t >= 1L << maxPlaintextBits) {
        throw new IllegalArgumentException("plaintextModulus is %d, but must be from 2 to 2^%d - 1"
            .formatted(t, maxPlaintextBits));
      }
      this.t = t;
      return self();
    }

    /**
     * The most terms in a sum that feeds a product or is a result; 16 by default. A product with the
     * scalar k counts as k terms, and a rotated term as up to 16.
     */
    public B additions(int terms) {
      additions = Checks.range("additions", terms, 1, 1 << 30);
      return self();
    }

    /** Noise budget that a result must still have, as flooding needs. The default is none. */
    public B reserveBits(int bits) {
      reserveBits = Checks.range("reserveBits", bits, 0, 512);
      return self();
    }

    /** The modulus t. */
    protected final long plaintextModulus() {
      return t;
    }

    /** How much a sum between two products may add to the noise. */
    protected final double additionBits() {
      return Bits.of((double) additions);
    }

    /** Quick primes whose product holds a result with this noise, and the sums that may follow. */
    protected final long[] primesToHold(NoiseEstimate noise, int degree, long[] excluded) {
      double sums = additionBits() + Bits.of((double) degree);
      double total =
          noiseModel(degree).boundBits(noise) + sums + Bits.of(2.0 * t) + reserveBits + 1;
      int count = (int) Math.ceil(total / SpecialPrimes.FAST_BITS);
      int bits = (int) Math.max(SpecialPrimes.LEAST_BITS, Math.ceil(total / count));
      long[] taken =
          LongStream.concat(Arrays.stream(excluded), LongStream.of(t)).toArray();
      return NttPrimes.find(degree, bits, count, 1, taken);
    }

    @Override
    protected final int slotsAt(int degree) {
      return t > 2 && NttPrimes.isPrime(t)
          ? (int) Math.min(degree, Long.lowestOneBit(t - 1) / 2)
          : 1;
    }

    @Override
    protected final String slotAdvice() {
      return "n slots need a prime plaintextModulus that is 1 modulo 2n, as NttPrimes.find gives";
    }

    @Override
    protected final String sizeAdvice() {
      return "lower depth, plaintextModulus, additions or reserveBits";
    }

    @Override
    protected final void readFields(ByteBuffer fields) {
      plaintextModulus(fields.getLong()).reserveBits(fields.getChar());
    }
  }
}
