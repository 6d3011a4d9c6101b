package org.polyring.schemes.bgv;

import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.integer.IntegerBuilder;
import org.polyring.schemes.internal.integer.IntegerRequest;
import org.polyring.schemes.internal.rules.BgvRules;

/** Chooses the primes of BGV. */
final class BgvBuilder extends IntegerBuilder<BgvParameters.Builder, BgvParameters>
    implements BgvParameters.Builder {
  private static final int MAX_PRIME_BITS = 60;

  BgvBuilder() {
    super(DefaultBgvParameters.NAME, 53); // A scale is a residue, and a double holds it.
  }

  @Override
  public BgvParameters build() {
    IntegerRequest request = integerRequest();
    Chain chain = request.chain(degree -> primesAt(degree, request));
    var rules = new BgvRules(chain, request.common(), request.t(), request.reserveBits());
    return new DefaultBgvParameters(rules, request.common().security());
  }

  private static long[] primesAt(int degree, IntegerRequest request) {
    NoiseEstimate floor = request.model(degree).fresh();
    long[] base = request.primesToHold(floor.shift(1), degree);
    int depth = request.common().plannedDepth();
    if (depth == 0) {
      return base;
    }
    // Squares of up to twice the floor come back below it, so the noise is stable at any depth.
    double t = Bits.of((double) request.t());
    int bits = (int) Math.ceil(t + floor.peakBits() + 2 * request.additionBits() + 2.2);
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
