package org.polyring.seal.internal.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.LongSupplier;
import org.bouncycastle.crypto.digests.SHAKEDigest;

/** What stands for a uniform polynomial in a seeded object. Immutable. */
public final class Seed {
  private static final int WORDS = 8;

  /** Those of the members: the generator's code, and the seed. */
  public static final int BYTES = 1 + WORDS * Long.BYTES;

  private static final int BLAKE2XB = 1;
  private static final int SHAKE256 = 2;

  /** SEAL hashes the seed and a counter anew for each so many words. */
  private static final int BUFFER_WORDS = 512;

  private static final SecureRandom RANDOM = new SecureRandom();

  private final int generator;
  private final long[] words;

  private Seed(int generator, long[] words) {
    this.generator = generator;
    this.words = words;
  }

  public static Seed draw(boolean shake) {
    return new Seed(shake ? SHAKE256 : BLAKE2XB, RANDOM.longs(WORDS).toArray());
  }

  public static Seed parse(Source in) throws IOException {
    int generator = in.unsignedByte();
    if (generator != BLAKE2XB && generator != SHAKE256) {
      throw new IllegalArgumentException(
          "its seed is for generator %d, but SEAL has only 1 (BLAKE2Xb) and 2 (SHAKE256)"
              .formatted(generator));
    }
    return new Seed(generator, in.words(WORDS));
  }

  public void writeTo(Sink out) throws IOException {
    out.unsignedByte(generator);
    out.words(words);
  }

  /** A row of residues for each prime. SEAL first draws all words, and then replaces those it rejects. */
  public long[][] expand(long[] primes, int degree) {
    var stream = new Output();
    long[][] rows = new long[primes.length][degree];
    for (long[] row : rows) {
      Arrays.setAll(row, i -> stream.getAsLong());
    }
    for (int limb = 0; limb < primes.length; limb++) {
      long limit = -2 - Long.remainderUnsigned(-1, primes[limb]);
      long[] row = rows[limb];
      for (int i = 0; i < degree; i++) {
        while (Long.compareUnsigned(row[i], limit) >= 0) {
          row[i] = stream.getAsLong();
        }
        row[i] = Long.remainderUnsigned(row[i], primes[limb]);
      }
    }
    return rows;
  }

  /** The generator's words, one after another. */
  private final class Output implements LongSupplier {
    private final long[] buffer = new long[BUFFER_WORDS];
    private long taken;

    @Override
    public long getAsLong() {
      int index = (int) (taken % BUFFER_WORDS);
      if (index == 0) {
        refill(taken / BUFFER_WORDS);
      }
      taken++;
      return buffer[index];
    }

    private void refill(long counter) {
      if (generator == BLAKE2XB) {
        Blake2xb.expand(words, counter, buffer);
        return;
      }
      var shake = new SHAKEDigest(256);
      shake.update(Sink.littleEndian(words), 0, WORDS * Long.BYTES);
      shake.update(Sink.littleEndian(counter), 0, Long.BYTES);
      byte[] bytes = new byte[BUFFER_WORDS * Long.BYTES];
      shake.doFinal(bytes, 0, bytes.length);
      ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).asLongBuffer().get(buffer);
    }
  }
}
