package org.polyring.schemes.internal.integer;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.chain.Search;
import org.polyring.schemes.internal.chain.Sizing;
import org.polyring.schemes.internal.chain.SpecialPrimes;
import org.polyring.schemes.internal.rules.IntegerRules;
import org.polyring.schemes.internal.rules.Integers;

/** What a caller has asked of BGV or BFV. */
public record IntegerRequest(Request common, Integers integers, int additions) {
  public long t() {
    return integers.t();
  }

  public NoiseModel model(int degree) {
    return new NoiseModel(degree, common.security());
  }

  /** How much a sum between two products may add to the noise. */
  public double additionBits() {
    return Bits.of((double) additions);
  }

  /** Quick primes whose product holds a result with this noise, and the sums that may follow. */
  public long[] primesToHold(NoiseEstimate noise, int degree) {
    double sums = additionBits() + Bits.of((double) degree);
    double total =
        model(degree).boundBits(noise) + sums + Bits.of(2.0 * t()) + integers.reserveBits() + 1;
    int count = (int) Math.ceil(total / SpecialPrimes.FAST_BITS);
    int bits = (int) Math.max(SpecialPrimes.LEAST_BITS, Math.ceil(total / count));
    long[] taken = LongStream.concat(Arrays.stream(common.specialPrimes()), LongStream.of(t()))
        .toArray();
    return NttPrimes.find(degree, bits, count, 1, taken);
  }

  /** Searches for the chain, given how a scheme chooses its primes at a degree. */
  public Chain chain(IntFunction<long[]> chosenPrimes) {
    return Search.chain(common, new Sizing() {
      @Override
      public Limits limits() {
        return Limits.USUAL;
      }

      @Override
      public int slotsAt(int degree) {
        return IntegerRules.slotsAt(degree, t());
      }

      @Override
      public long[] primes(int degree) {
        return common.hasPrimes() ? common.primes() : chosenPrimes.apply(degree);
      }

      @Override
      public long[] guard(int degree, long[] primes) {
        return new long[0];
      }

      @Override
      public String slotAdvice() {
        return "n slots need a prime plaintextModulus that is 1 modulo 2n, as NttPrimes.find gives";
      }

      @Override
      public String sizeAdvice() {
        return "lower depth, " + (integers.modular() ? "plaintextModulus" : "inputRange")
            + ", additions or reserveBits";
      }
    });
  }
}
