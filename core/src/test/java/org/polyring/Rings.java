package org.polyring;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;
import org.polyring.ntt.NttPrimes;

/** Generators of coefficient rings for properties, which shrink towards small moduli. */
final class Rings {
  /** An attribute with no polynomial modulus, and its q; zero for exact integers. */
  record Coefficients(RingAttr attr, BigInteger q) {
    static Coefficients modulo(BigInteger q) {
      return new Coefficients(RingAttr.modulo(q), q);
    }

    static Coefficients rns(long... moduli) {
      List<BigInteger> limbs =
          Arrays.stream(moduli).mapToObj(BigInteger::valueOf).toList();
      return new Coefficients(
          RingAttr.rns(limbs), limbs.stream().reduce(ONE, BigInteger::multiply));
    }
  }

  private Rings() {}

  /** The least, the largest or any modulus of so many bits. */
  static Arbitrary<Coefficients> ofWidth(int bits) {
    BigInteger least = ONE.shiftLeft(bits - 1), largest = ONE.shiftLeft(bits).subtract(ONE);
    return Arbitraries.oneOf(
            Arbitraries.of(least, largest),
            Arbitraries.bigIntegers()
                .between(least, largest)
                .withDistribution(RandomDistribution.uniform()))
        .map(Coefficients::modulo);
  }

  /** One to four primes with an NTT up to degree 64. */
  static Arbitrary<long[]> nttPrimes() {
    return Arbitraries.integers()
        .between(20, 63)
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .uniqueElements()
        .map(sizes ->
            sizes.stream().mapToLong(bits -> NttPrimes.find(64, bits, 1)[0]).toArray());
  }

  /** The same, of which the first may give way to a power of two or a composite. */
  static Arbitrary<Coefficients> rns() {
    return nttPrimes()
        .flatMap(primes -> Arbitraries.of(primes[0], 1L << 20, 15L).map(first -> {
          long[] moduli = primes.clone();
          moduli[0] = first;
          return Coefficients.rns(moduli);
        }));
  }

  /** RNS types with a limb that no word holds. */
  static Arbitrary<Coefficients> rnsWithAWideLimb() {
    return Arbitraries.bigIntegers()
        .between(ONE.shiftLeft(63), ONE.shiftLeft(90))
        .map(BigInteger::nextProbablePrime)
        .map(wide -> new Coefficients(
            RingAttr.parse(
                "<coefficientType=!rns.rns<!mod_arith.int<97 : i128>, !mod_arith.int<%d : i128>>>"
                    .formatted(wide)),
            wide.multiply(BigInteger.valueOf(97))));
  }
}
