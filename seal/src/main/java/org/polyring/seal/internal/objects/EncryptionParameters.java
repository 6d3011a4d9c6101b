package org.polyring.seal.internal.objects;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.bouncycastle.crypto.digests.Blake2bDigest;
import org.polyring.seal.internal.bytes.Sink;
import org.polyring.seal.internal.bytes.Source;

/**
 * SEAL's parameters, as it stores them.
 *
 * @param primes those of ciphertexts, and last the one that only keys have
 * @param t the plain modulus, or 0 in CKKS
 * @param minor the client's version is 4.minor
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
public record EncryptionParameters(Kind kind, int degree, long[] primes, long t, int minor) {
  /** The version that is written where no client has named one. Later ones read it. */
  public static final int USUAL_MINOR = 1;

  static final int ID_BYTES = 32;

  private static final int MAX_DEGREE = 1 << 17;
  private static final int MAX_PRIMES = 64;
  private static final long MAX_MODULUS = (1L << 60) - 1;

  public static final Source.Expected EXPECTED =
      new Source.Expected("SEAL's parameters", bytes(MAX_PRIMES));

  /** The builder of the scheme checks the rest. */
  public EncryptionParameters {
    if (degree < 8 || degree > MAX_DEGREE || Integer.bitCount(degree) != 1) {
      throw new IllegalArgumentException("the degree is %d, but must be a power of two from 8 to %d"
          .formatted(degree, MAX_DEGREE));
    }
    if (primes.length < 2 || primes.length > MAX_PRIMES) {
      throw new IllegalArgumentException(
          "the number of primes is %d, but must be from 2 to %d, since the last serves keys alone"
              .formatted(primes.length, MAX_PRIMES));
    }
    if (kind == Kind.CKKS ? t != 0 : t < 2) {
      throw new IllegalArgumentException(
          "the plain modulus is %d, which %s cannot have".formatted(t, kind));
    }
    for (long q : primes) {
      if (q < 2 || q > MAX_MODULUS || (t != 0 && t % q == 0)) {
        throw new IllegalArgumentException(
            "%d is among the primes, which must have 2 to 60 bits and not divide the plain modulus"
                .formatted(q));
      }
    }
  }

  public static EncryptionParameters parse(Source in, Kind kind) throws IOException {
    kind.require(in.unsignedByte());
    int degree = (int) in.word("the degree", 0, MAX_DEGREE);
    long[] primes = new long[(int) in.word("the number of primes", 0, MAX_PRIMES)];
    for (int i = 0; i < primes.length; i++) {
      primes[i] = in.nested(part -> part.word("a prime", 0, MAX_MODULUS));
    }
    long t = in.nested(part -> part.word("the plain modulus", 0, MAX_MODULUS));
    return new EncryptionParameters(kind, degree, primes, t, in.minor());
  }

  private static long bytes(int primes) {
    return 1 + 2 * Long.BYTES + (primes + 1) * Sink.nestedBytes(Long.BYTES);
  }

  long bytes() {
    return bytes(primes.length);
  }

  void writeTo(Sink out) throws IOException {
    out.unsignedByte(kind.code);
    out.words(degree, primes.length);
    for (long modulus :
        LongStream.concat(LongStream.of(primes), LongStream.of(t)).toArray()) {
      out.nested(Long.BYTES, part -> part.words(modulus));
    }
  }

  /** SEAL's parms_id of the level with the first so many primes: BLAKE2b-256 of the parameters as words. */
  byte[] id(int limbs) {
    LongStream.Builder words = LongStream.builder().add(kind.code).add(degree);
    Arrays.stream(primes, 0, limbs).forEach(words);
    byte[] message = Sink.littleEndian(words.add(t).build().toArray());
    var hash = new Blake2bDigest(ID_BYTES * Byte.SIZE);
    hash.update(message, 0, message.length);
    byte[] id = new byte[ID_BYTES];
    hash.doFinal(id, 0);
    return id;
  }

  /** The size of the product of all the primes. */
  int modulusBits() {
    return LongStream.of(primes)
        .mapToObj(BigInteger::valueOf)
        .reduce(BigInteger.ONE, BigInteger::multiply)
        .bitLength();
  }

  /** What SEAL multiplies errors by, and the schemes do not. */
  long errorFactor() {
    return kind == Kind.BGV ? t : 1;
  }
}
