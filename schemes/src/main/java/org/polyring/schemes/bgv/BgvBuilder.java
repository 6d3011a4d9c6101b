package org.polyring.schemes.bgv;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.integer.IntegerBuilder;
import org.polyring.schemes.internal.integer.IntegerRequest;
import org.polyring.schemes.internal.rules.BgvRules;

/** Chooses the primes of BGV. */
final class BgvBuilder extends IntegerBuilder<BgvParameters.Builder, BgvParameters>
    implements BgvParameters.Builder {
  private static final int MAX_PRIME_BITS = 60;

  /** A scale is a residue, and a double holds it. */
  private static final int MAX_T_BITS = 53;

  BgvBuilder() {
    super(DefaultBgvParameters.NAME, MAX_T_BITS);
  }

  @Override
  protected BgvParameters build(IntegerRequest request) {
    Chain chain = request.chain(degree -> primesAt(degree, request));
    return new DefaultBgvParameters(
        new BgvRules(chain, request.common(), request.integers()), request.common());
  }

  /** The prime of each level must take t times the noise of a product, and has at most 60 bits. */
  @Override
  protected int mostPlaintextBits(Request request, int additions) {
    long[] primes = request.primes();
    double primeBits = Arrays.stream(primes)
        .skip(1)
        .mapToDouble(q -> Bits.of((double) q))
        .min()
        .orElse(MAX_PRIME_BITS);
    NoiseEstimate floor = new NoiseModel(
            request.degree() == 0 ? 1 << 14 : request.degree(), request.security())
        .fresh();
    double spare = primeBits - productBits(floor, additions);
    return request.depth() == 0 ? MAX_T_BITS - 1 : (int) Math.min(MAX_T_BITS - 1, spare);
  }

  /** Squares of up to twice the floor come back below it, so the noise is stable at any depth. */
  private static double productBits(NoiseEstimate floor, int additions) {
    return floor.peakBits() + 2 * Bits.of((double) additions) + 2.2;
  }

  private static long[] primesAt(int degree, IntegerRequest request) {
    NoiseEstimate floor = request.model(degree).fresh();
    long[] base = request.primesToHold(floor.shift(1), degree);
    int depth = request.common().plannedDepth();
    if (depth == 0) {
      return base;
    }
    double t = Bits.of((double) request.t());
    int bits = (int) Math.ceil(t + productBits(floor, request.additions()));
    if (bits > MAX_PRIME_BITS) {
      throw new IllegalArgumentException(
          "a level would need a prime of %d bits, of at most 60; lower plaintextModulus or additions, or use BFV"
              .formatted(bits));
    }
    // From this size on, enough primes are 1 modulo t as well.
    int ample = (int) Math.ceil(t + Bits.of(2.0 * degree * depth)) + 9;
    long[] taken = concat(base, request.common().specialPrimes());
    return concat(
        base,
        ample <= MAX_PRIME_BITS
            ? NttPrimes.find(degree, Math.max(bits, ample), depth, request.t(), taken)
            : NttPrimes.find(degree, bits, depth, 1, taken));
  }

  private static long[] concat(long[] first, long[] second) {
    return LongStream.concat(LongStream.of(first), LongStream.of(second)).toArray();
  }

  @Override
  protected BgvParameters.Builder self() {
    return this;
  }
}
