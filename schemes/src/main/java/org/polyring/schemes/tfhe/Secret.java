package org.polyring.schemes.tfhe;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.polyring.Ring;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * The bits of a {@link TfheSecretKey}. The key holds them, and so does each call that is using them.
 * The last holder to close them wipes them, so they never change under a call.
 */
final class Secret implements AutoCloseable {
  /** The LWE key, of n bits. */
  final long[] shortKey;

  /** The coefficients of the GLWE key, end to end. */
  final long[] longKey;

  private final ParameterSet set;
  private final AtomicInteger holders = new AtomicInteger(1);

  private Secret(ParameterSet set, long[] shortKey, long[] longKey) {
    this.set = set;
    this.shortKey = shortKey;
    this.longKey = longKey;
  }

  static Secret generate(TfheParameters parameters, Sampler sampler) {
    long[] longKey = sampler.sample(Distribution.binary(), parameters.longDimension());
    long[] shortKey =
        blockBinary(parameters.lweDimension(), parameters.set.lwe.blockSize(), sampler);
    System.arraycopy(shortKey, 0, longKey, 0, parameters.sharedBits());
    return new Secret(parameters.set, shortKey, longKey);
  }

  /** Each block is as likely to have its 1 in any place as none. Blocks of one are uniform bits. */
  private static long[] blockBinary(int length, int blockSize, Sampler sampler) {
    long[] places = sampler.uniform(Ring.negacyclic(1, blockSize + 1), length / blockSize);
    long[] bits = new long[length];
    for (int i = 0; i < length; i++) {
      bits[i] = ((places[i / blockSize] ^ (i % blockSize)) - 1) >>> 63;
    }
    Arrays.fill(places, 0);
    return bits;
  }

  /** The key that ciphertexts rest under. */
  long[] restingKey() {
    return set.switchesFirst ? longKey : shortKey;
  }

  /** A key times the first entries of some words, modulo 2^64. */
  static long dot(long[] key, long[] words) {
    long sum = 0;
    for (int i = 0; i < key.length; i++) {
      sum += words[i] * key[i];
    }
    return sum;
  }

  /** The long key, and then the short one unless it is part of that. */
  void put(ByteBuffer fields) {
    putBits(longKey, fields);
    if (set.keys == ParameterSet.Keys.INDEPENDENT) {
      putBits(shortKey, fields);
    }
  }

  static Secret get(ByteBuffer fields, TfheParameters parameters) {
    ParameterSet set = parameters.set;
    int n = parameters.lweDimension(), blockSize = set.lwe.blockSize();
    var secret = new Secret(set, new long[n], new long[parameters.longDimension()]);
    try {
      getBits(fields, secret.longKey);
      if (set.keys == ParameterSet.Keys.INDEPENDENT) {
        getBits(fields, secret.shortKey);
      } else {
        System.arraycopy(secret.longKey, 0, secret.shortKey, 0, n);
      }
      for (int i = 0; i < n; i += blockSize) {
        if (Arrays.stream(secret.shortKey, i, i + blockSize).sum() > 1) {
          throw new IllegalArgumentException("the stored secret key is not block binary");
        }
      }
      return secret;
    } catch (RuntimeException refusal) {
      secret.close();
      throw refusal;
    }
  }

  /** Eight bits to a byte, lowest first. */
  private static void putBits(long[] bits, ByteBuffer fields) {
    for (int i = 0; i < bits.length; i += Byte.SIZE) {
      long packed = 0;
      for (int j = 0; j < Math.min(Byte.SIZE, bits.length - i); j++) {
        packed |= bits[i + j] << j;
      }
      fields.put((byte) packed);
    }
  }

  private static void getBits(ByteBuffer fields, long[] bits) {
    int count = bits.length;
    for (int i = 0; i < count; i += Byte.SIZE) {
      byte packed = fields.get();
      for (int j = 0; j < Math.min(Byte.SIZE, count - i); j++) {
        bits[i + j] = (packed >> j) & 1;
      }
    }
  }

  /** Adds a holder, who must close it. Only a holder may call this. */
  Secret share() {
    holders.incrementAndGet();
    return this;
  }

  @Override
  public void close() {
    if (holders.decrementAndGet() == 0) {
      Arrays.fill(shortKey, 0);
      Arrays.fill(longKey, 0);
      Ring.wipeScratch();
    }
  }
}
