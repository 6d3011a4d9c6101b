package org.polyring.sampling;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Limits;
import org.polyring.internal.plan.Words;

/**
 * Draws polynomials and plain vectors from one stream of random words.
 *
 * <p>The same seed and the same calls give the same values on every JVM and backend. A sampler is
 * not thread-safe: give each thread its own.
 */
public final class Sampler implements AutoCloseable {
  private static final int SEED_BYTES = 32;

  private static final RandomGenerator CLOSED = () -> {
    throw new IllegalStateException("the sampler was closed; make a new one");
  };

  private RandomGenerator random;

  private Sampler(RandomGenerator random) {
    this.random = random;
  }

  /** A sampler fit for keys: {@link #fromSeed} with a seed from a {@link SecureRandom} of strength 256. */
  public static Sampler create() {
    byte[] seed = new byte[SEED_BYTES];
    Entropy.fill(seed);
    Sampler sampler = fromSeed(seed);
    Arrays.fill(seed, (byte) 0);
    return sampler;
  }

  /**
   * A sampler that expands a seed with AES-256 in counter mode. Whoever knows the seed knows every
   * value drawn, so a published seed serves for uniform masks only.
   *
   * @param seed 32 bytes
   */
  public static Sampler fromSeed(byte[] seed) {
    if (seed.length != SEED_BYTES) {
      throw new IllegalArgumentException(
          "seed has %d bytes; it needs exactly %d".formatted(seed.length, SEED_BYTES));
    }
    return new Sampler(new KeyStream(seed));
  }

  /** A sampler on the generator's {@code nextLong}, and as secure as that generator. */
  public static Sampler of(RandomGenerator generator) {
    return new Sampler(Objects.requireNonNull(generator, "generator"));
  }

  /** Draws a seed for {@link #fromSeed}. */
  public byte[] nextSeed() {
    byte[] seed = new byte[SEED_BYTES];
    for (ByteBuffer buffer = ByteBuffer.wrap(seed); buffer.hasRemaining(); ) {
      buffer.putLong(random.nextLong());
    }
    return seed;
  }

  /** Draws a polynomial with integer coefficients from the distribution. The ring needs an f. */
  public Poly sample(Distribution distribution, Ring ring) {
    return sample(distribution, ring.zero());
  }

  /** As {@link #sample(Distribution, Ring)}, into {@code out}, which it returns. */
  public Poly sample(Distribution distribution, Poly out) {
    distribution.fill(random, out);
    return out;
  }

  /** Draws a vector of signed integers. */
  public long[] sample(Distribution distribution, int length) {
    long[] values = vector(length);
    distribution.fill(random, values);
    return values;
  }

  /** Draws an exactly uniform element of a ring that has both q and f. */
  public Poly uniform(Ring ring) {
    return uniform(ring.zero());
  }

  /** As {@link #uniform(Ring)}, into {@code out}, which it returns. */
  public Poly uniform(Poly out) {
    Ring ring = out.ring();
    int degree = ring.degree();
    BigInteger q = ring.modulus();
    if (Words.hasWords(ring)) {
      for (int limb = 0; limb < ring.limbCount(); limb++) {
        fillUpTo(Words.largestResidue(ring, limb), out.array(limb));
      }
      return out;
    }
    BigInteger[] values = new BigInteger[degree];
    Arrays.setAll(values, i -> below(q));
    ring.fromBigIntegers(values).copyTo(out);
    return out;
  }

  /** As {@link #uniformNtt}, into {@code out}, which it returns. */
  public NttPoly uniform(NttPoly out) {
    for (int limb = 0; limb < out.ring().limbCount(); limb++) {
      fillUpTo(Words.largestResidue(out.ring(), limb), out.array(limb));
    }
    return out;
  }

  /** Draws a vector uniform modulo the ring's q, which is one word of at most 2^64. */
  public long[] uniform(Ring ring, int length) {
    long largest = Words.largestResidue(ring);
    long[] values = vector(length);
    fillUpTo(largest, values);
    return values;
  }

  /** Draws a uniform element directly in evaluation form, which saves the transform. */
  public NttPoly uniformNtt(Ring ring) {
    return uniform(ring.zeroNtt());
  }

  /**
   * Wipes the key and the words that were made ahead, as far as the JDK's cipher allows, and refuses
   * further draws. A generator given to {@link #of} is only let go.
   */
  @Override
  public void close() {
    if (random instanceof KeyStream stream) {
      stream.wipe();
    }
    random = CLOSED;
  }

  /** Rejection sampling: its time reveals only words that are thrown away. */
  private void fillUpTo(long largest, long[] out) {
    long mask = largest == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(largest);
    for (int kept = 0; kept < out.length; ) {
      draw(out, kept);
      for (int i = kept; i < out.length; i++) {
        long word = out[i] & mask;
        out[kept] = word;
        // 1 if word <= largest, unsigned. Just above a power of two, a branch would be a coin toss.
        kept += (int) ((~(largest - word) | (largest & ~word)) >>> 63);
      }
    }
  }

  /** Fills the array from an index on. */
  private void draw(long[] out, int from) {
    if (random instanceof KeyStream stream) {
      stream.nextLongs(out, from);
    } else {
      for (int i = from; i < out.length; i++) {
        out[i] = random.nextLong();
      }
    }
  }

  private BigInteger below(BigInteger q) {
    int bits = q.subtract(BigInteger.ONE).bitLength();
    byte[] bytes = new byte[(bits + 63) / 64 * Long.BYTES];
    while (true) {
      for (ByteBuffer buffer = ByteBuffer.wrap(bytes); buffer.hasRemaining(); ) {
        buffer.putLong(random.nextLong());
      }
      BigInteger value = new BigInteger(1, bytes).shiftRight(8 * bytes.length - bits);
      if (value.compareTo(q) < 0) {
        return value;
      }
    }
  }

  private static long[] vector(int length) {
    long limit = Limits.MAX_VALUE_BYTES / Long.BYTES;
    if (length < 0 || length > limit) {
      throw new IllegalArgumentException(
          "length is %d; it must be from 0 to %d".formatted(length, limit));
    }
    return new long[length];
  }
}
