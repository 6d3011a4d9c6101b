package org.polyring.bench.probe;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;

/** A ring and a run of products in it, all determined by a seed. */
public final class SoakCase {
  /** How many coefficients the products of one case have together. */
  public static final int COEFFICIENTS = 1 << 17;

  /** The kernels change at these sizes, and come closest to overflow just below them. */
  private static final int[] CRITICAL_BITS = {30, 31, 32, 49, 50, 50, 50, 51, 52, 60, 61, 61, 62, 63
  };

  private final SplittableRandom random;
  private final Ring ring;

  /** The case with this number. */
  public SoakCase(long seed) {
    this.random = new SplittableRandom(seed);
    int degree = 1 << random.nextInt(2, 18);
    this.ring = Ring.negacyclic(degree, modulus(degree));
  }

  private BigInteger modulus(int degree) {
    int bits = random.nextBoolean()
        ? CRITICAL_BITS[random.nextInt(CRITICAL_BITS.length)]
        : random.nextInt(30, 64);
    return switch (random.nextInt(12)) {
      case 0 -> BigInteger.TWO.pow(random.nextBoolean() ? 64 : random.nextInt(1, 64));
      case 1 -> BigInteger.valueOf(2 + (random.nextLong() >>> random.nextInt(2, 60)));
      case 2 -> prime(Math.max(1, degree >> random.nextInt(1, 4)), bits); // likely too few roots
      default -> prime(degree, bits);
    };
  }

  private BigInteger prime(int degree, int bits) {
    int rank = random.nextInt(40);
    return BigInteger.valueOf(NttPrimes.find(degree, bits, rank + 1)[rank]);
  }

  /** The ring. */
  public Ring ring() {
    return ring;
  }

  /** The next operand: uniform, or made of the values at the ends and the middle of the range. */
  public Poly nextOperand() {
    long half = ring.modulus().shiftRight(1).longValue();
    long[] extremes = {0, 1, -1, half, -half, half - 1};
    long chosen = extremes[random.nextInt(1, extremes.length)];
    int period = 1 << random.nextInt(Integer.numberOfTrailingZeros(ring.degree()) + 1);
    var values = new long[ring.degree()];
    switch (random.nextInt(8)) {
      case 0 -> Arrays.fill(values, chosen);
      case 1 -> Arrays.setAll(values, i -> (i & period) == 0 ? chosen : -chosen);
      case 2 -> Arrays.setAll(values, i -> (i & period) == 0 ? chosen : 0);
      case 3 -> Arrays.setAll(values, i -> extremes[random.nextInt(extremes.length)]);
      case 4 -> values[random.nextInt(values.length)] = chosen;
      default -> Arrays.setAll(values, i -> random.nextLong());
    }
    return ring.fromLongs(values);
  }

  /** A digest of the case's products. Where there is a transform, it covers that route as well. */
  private long digest() {
    long digest = 0;
    for (int done = 0; done < COEFFICIENTS; done += ring.degree()) {
      Poly a = nextOperand();
      Poly b = nextOperand();
      digest = mix(digest, a.multiply(b).toLongs());
      if (ring.hasNtt() && random.nextInt(4) == 0) {
        var product = a.toNtt().multiply(b.toNtt());
        digest = mix(
            mix(digest, product.toEvaluations()[0]), product.toCoefficients().toLongs());
      }
    }
    return digest;
  }

  /** Each step is a bijection, so a single wrong value always changes the digest. */
  private static long mix(long digest, long[] values) {
    for (long value : values) {
      digest = Long.rotateLeft(digest ^ value, 23) * 0x9E3779B97F4A7C15L;
    }
    return digest;
  }

  /** Takes a range of cases, and prints a line with the digest of each. */
  public static void main(String[] args) {
    LongStream.range(Long.parseLong(args[0]), Long.parseLong(args[1]))
        .map(seed -> new SoakCase(seed).digest())
        .forEach(System.out::println);
  }
}
