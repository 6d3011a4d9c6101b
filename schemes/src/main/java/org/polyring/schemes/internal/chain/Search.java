package org.polyring.schemes.internal.chain;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.LongStream;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;

/** Finds the smallest secure degree that serves a request, and the quickest key switch that fits it. */
public final class Search {
  private Search() {}

  /** Returns the chain, or throws an {@link IllegalArgumentException} that says what to relax. */
  public static Chain chain(Request request, Sizing sizing) {
    int first = request.degree() == 0 ? sizing.limits().leastDegree() : request.degree();
    for (int degree = first; ; degree *= 2) {
      boolean last = !canGrow(request, degree);
      if (request.slots() > sizing.slotsAt(degree)) {
        if (last) {
          throw new IllegalArgumentException("slots is %d, but degree %d has %d; %s"
              .formatted(request.slots(), degree, sizing.slotsAt(degree), sizing.slotAdvice()));
        }
        continue;
      }
      long[] levels = primes(request, sizing, degree);
      long[] guard = sizing.guard(degree, levels);
      requireNttPrimes(LongStream.concat(LongStream.of(guard), given(request)), degree);
      long[] primes =
          LongStream.concat(LongStream.of(guard), LongStream.of(levels)).toArray();
      double room = request.security().allowedBits(degree) - Bits.ofProduct(primes);
      SpecialPrimes special = special(request, sizing, degree, primes, room);
      boolean secure = special.bits() <= room;
      if (last && !secure) {
        throw tooLarge(request, sizing, degree, Bits.ofProduct(primes) + special.bits());
      }
      if (secure && (last || !hasHugeKeys(request, sizing, primes, special))) {
        return new Chain(degree, primes, guard.length, special, request);
      }
    }
  }

  /** Whether the caller has left the next degree open, and any primes given suit it. */
  private static boolean canGrow(Request request, int degree) {
    return request.degree() == 0
        && degree < Request.MAX_DEGREE
        && given(request).allMatch(q -> q % (4L * degree) == 1);
  }

  private static LongStream given(Request request) {
    return LongStream.concat(
        LongStream.of(request.primes()), LongStream.of(request.specialPrimes()));
  }

  private static long[] primes(Request request, Sizing sizing, int degree) {
    requireNttPrimes(given(request), degree);
    long[] primes = sizing.primes(degree);
    if (primes.length > Request.MAX_PRIMES) {
      throw new IllegalArgumentException("the request takes %d primes, of at most %d; %s"
          .formatted(primes.length, Request.MAX_PRIMES, sizing.sizeAdvice()));
    }
    return primes;
  }

  private static void requireNttPrimes(LongStream candidates, int degree) {
    Set<Long> seen = new HashSet<>();
    for (long q : candidates.toArray()) {
      if (q < 2 || q % (2L * degree) != 1 || !NttPrimes.isPrime(q)) {
        throw new IllegalArgumentException(
            "%d is not a prime that is 1 modulo %d, as degree %d needs; see NttPrimes.find"
                .formatted(q, 2 * degree, degree));
      }
      if (!seen.add(q)) {
        throw new IllegalArgumentException("the prime " + q + " occurs twice in Q and P");
      }
    }
  }

  private static SpecialPrimes special(
      Request request, Sizing sizing, int degree, long[] primes, double room) {
    int limbsPerDigit = Checks.range("limbsPerDigit", request.limbsPerDigit(), 0, primes.length);
    long[] given = request.specialPrimes();
    if (given.length == 0) {
      return SpecialPrimes.choose(
          degree, primes, limbsPerDigit, room, sizing.limits().marginBits());
    }
    return new SpecialPrimes(
        given, limbsPerDigit > 0 ? limbsPerDigit : Math.min(primes.length, given.length));
  }

  /** Whether the digits are ours to choose, and so many that the next degree has smaller keys. */
  private static boolean hasHugeKeys(
      Request request, Sizing sizing, long[] primes, SpecialPrimes special) {
    return request.limbsPerDigit() == 0
        && request.specialPrimes().length == 0
        && primes.length > sizing.limits().mostDigits() * special.limbsPerDigit();
  }

  private static IllegalArgumentException tooLarge(
      Request request, Sizing sizing, int degree, double bits) {
    return new IllegalArgumentException(
        "the primes take %d bits, but %d-bit security allows %d at degree %d; %s%s"
            .formatted(
                (int) Math.ceil(bits),
                request.security().bits(),
                (int) request.security().allowedBits(degree),
                degree,
                degree < Request.MAX_DEGREE ? "raise the degree, or " : "",
                request.hasPrimes() ? "use fewer or smaller primes" : sizing.sizeAdvice()));
  }
}
