package org.polyring.schemes.ckks;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.rns.ModulusChain;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.bootstrap.BootstrapPlan;
import org.polyring.schemes.internal.bootstrap.Wish;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.chain.Sizing;
import org.polyring.schemes.internal.rules.CkksRules;
import org.polyring.schemes.internal.rules.Ladder;
import org.polyring.schemes.internal.rules.Scales;

/**
 * The primes and scales that CKKS takes at a degree. A setting is zero where the caller has left the
 * choice to us, and a range of zero stands for no bootstrapping.
 */
record CkksSizing(
    Request request,
    int scaleBits,
    int precisionBits,
    double magnitudeBound,
    Wish bootstrap,
    boolean guarded,
    long storedGuard)
    implements Sizing {
  static final int MIN_SCALE_BITS = 16;
  static final int MAX_PRIME_BITS = CkksRules.MAX_SCALE_BITS;

  /** With the headroom, a result within the magnitude bound leaves its spare bits and two more. */
  private static final int GUARD_BITS = CkksRules.SPARE_BITS;

  /** Above the largest value: a bit for the sign, and one by which decryption sees an overflow. */
  private static final int HEADROOM_BITS = 2;

  /** The least magnitude bound over the range of bootstrapping, which sets the lowest modulus. */
  private static final int BOOTSTRAP_ROOM = 128;

  @Override
  public Limits limits() {
    return bootstrap.range() == 0 ? Limits.USUAL : BootstrapPlan.LIMITS;
  }

  @Override
  public int slotsAt(int degree) {
    return degree / 2;
  }

  @Override
  public long[] primes(int degree) {
    long[] primes = plainPrimes(degree);
    return bootstrap.range() == 0
        ? primes
        : BootstrapPlan.extend(degree, primes, ladder(degree), request, bootstrap);
  }

  /** It is no larger than a given special prime, so that its digit adds no more noise than the others. */
  @Override
  public long[] guard(int degree, long[] primes) {
    if (!guarded) {
      return new long[0];
    }
    if (storedGuard != 0) {
      return new long[] {storedGuard};
    }
    long[] special = request.specialPrimes();
    int bits = Math.min(GUARD_BITS, (int)
        Math.round(special.length == 0 ? GUARD_BITS : Bits.ofProduct(special) / special.length));
    long[] taken =
        LongStream.concat(LongStream.of(primes), LongStream.of(special)).toArray();
    return NttPrimes.find(degree, bits, 1, 1, taken);
  }

  /** The primes without any that bootstrapping will add. */
  private long[] plainPrimes(int degree) {
    if (request.hasPrimes()) {
      return request.primes();
    }
    int bits = scaleBitsAt(degree);
    int base = bits + (int) Math.ceil(Bits.of(chosenBound()) - 1e-9) + HEADROOM_BITS;
    int count = (base + MAX_PRIME_BITS - 1) / MAX_PRIME_BITS;
    long[] chosen = ModulusChain.builder(degree)
        .below((base + count - 1) / count, count)
        .around(bits, request.plannedDepth())
        .primes(request.specialPrimes()) // Only so that the others avoid them.
        .special(MAX_PRIME_BITS + 2, 1)
        .choosePrimes();
    return Arrays.copyOf(chosen, count + request.plannedDepth());
  }

  /** The levels and scales of the primes at a degree. */
  Ladder ladder(int degree) {
    long[] primes = plainPrimes(degree);
    int bits = scaleBitsAt(degree);
    double wanted = boundWithin(Bits.ofProduct(primes, 0, 1) - bits);
    int lowest = firstLevelOf(bits + Bits.of(wanted) + HEADROOM_BITS, primes);
    int depth = request.depthWithin(primes.length - 1 - lowest);
    double[] scales = Scales.of(primes, bits, lowest, lowest + depth);

    // What the modulus leaves above the scale of the last product. Explicit primes can move that.
    double spareBits = depth == 0
        ? Bits.ofProduct(primes, 0, lowest + 1) - bits
        : Bits.ofProduct(primes, 0, lowest + 2) - 2 * Bits.of(scales[lowest + 1]);
    double bound = Math.min(wanted, boundWithin(spareBits));
    if (bound > 1 && Bits.of(bound) + 1 > spareBits) {
      throw new IllegalArgumentException(
          "these primes let the scale grow until the last level cannot hold values of %s; use primes nearer to 2^%d, or lower magnitudeBound"
              .formatted(bound, bits));
    }

    Range inputs = request.inputRange() == null ? Range.within(bound) : request.inputRange();
    var ladder = new Ladder(slotCount(degree), bits, bound, inputs, lowest, scales);
    if (ladder.precisionBits(freshNoise(degree), scales[lowest + depth]) < 1) {
      throw new IllegalArgumentException(
          "a scale of %d bits drowns in the noise at degree %d; raise scaleBits"
              .formatted(bits, degree));
    }
    return ladder;
  }

  private static int firstLevelOf(double bits, long[] primes) {
    for (int level = 0; level < primes.length; level++) {
      if (Bits.ofProduct(primes, 0, level + 1) > bits - 0.5) {
        return level;
      }
    }
    throw new IllegalArgumentException(
        "the primes have %d bits, but the scale and the values need %d; add a prime, or lower scaleBits or magnitudeBound"
            .formatted(Math.round(Bits.ofProduct(primes)), Math.round(bits)));
  }

  private int scaleBitsAt(int degree) {
    if (precisionBits > 0) {
      return scaleBitsForPrecision(degree);
    }
    if (scaleBits > 0) {
      return scaleBits;
    }
    if (!request.hasPrimes()) {
      return request.security().parties() > 1 ? MAX_PRIME_BITS : 40;
    }
    long top = request.primes()[request.primes().length - 1];
    int bits = (int) Math.round(Bits.of((double) top));
    return Math.max(MIN_SCALE_BITS, Math.min(MAX_PRIME_BITS, bits));
  }

  /** A key switch adds up to 16 roundings, and each squaring doubles the error. */
  private int scaleBitsForPrecision(int degree) {
    double noise = freshNoise(degree).deviationBits() + Bits.of(2.0 * slotCount(degree)) / 2;
    int bits = Math.max(20, precisionBits + (int) Math.ceil(noise) + 4 + request.plannedDepth());
    if (bits > MAX_PRIME_BITS) {
      throw new IllegalArgumentException(
          "the scale would need %d bits, of at most 60; lower precisionBits or depth"
              .formatted(bits));
    }
    return Math.min(
        MAX_PRIME_BITS, bits + new NoiseModel(degree, request.security()).sharingBits());
  }

  private NoiseEstimate freshNoise(int degree) {
    return new NoiseModel(degree, request.security()).fresh();
  }

  /** The magnitude bound that primes are chosen for. */
  private double chosenBound() {
    double inputs = request.inputRange() == null ? 0 : request.inputRange().magnitude();
    return Math.max(
        magnitudeBound > 0 ? magnitudeBound : Math.max(256, inputs),
        BOOTSTRAP_ROOM * bootstrap.range());
  }

  /** The magnitude bound, where explicit primes leave so many bits above the scale. */
  private double boundWithin(double spareBits) {
    if (!request.hasPrimes()) {
      return chosenBound();
    }
    return magnitudeBound > 0
        ? magnitudeBound
        : Math.max(1, Math.scalb(1.0, (int) Math.rint(spareBits) - HEADROOM_BITS));
  }

  private int slotCount(int degree) {
    return Integer.highestOneBit(2 * (request.slots() == 0 ? degree / 2 : request.slots()) - 1);
  }

  @Override
  public String slotAdvice() {
    return "ask for fewer";
  }

  @Override
  public String sizeAdvice() {
    return "lower depth, scaleBits or magnitudeBound";
  }
}
