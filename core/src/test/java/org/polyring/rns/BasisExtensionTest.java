package org.polyring.rns;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.rns.Oracle.DEGREE;
import static org.polyring.rns.Oracle.assertCongruent;
import static org.polyring.rns.Oracle.assertRefused;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;

class BasisExtensionTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#anyRings")
  void liftsToTheCenteredRange(Ring from) {
    for (Ring to : Oracle.anyRings()) {
      Poly x = Oracle.around(from, random);
      assertCongruent(
          Oracle.centered(x, from.modulus()), BasisExtension.of(from, to).apply(x));
    }
  }

  @Test
  void separatesTheNeighborsOfHalfTheModulus() {
    Ring from = Ring.rns(4, 17, 97);
    Ring to = Ring.negacyclic(4, 113);
    Poly x = from.fromLongs(1648, 824, 825, 1);
    assertArrayEquals(
        new long[] {112, 33, 80, 1}, BasisExtension.of(from, to).apply(x).toLongs());
    assertEquals(68, ApproximateBasisExtension.of(from, to).apply(x).toLongs()[3]);
  }

  @Test
  void reducesALargeLimbIntoASmallOne() {
    Ring from = Ring.negacyclic(1, 97);
    Ring to = Ring.negacyclic(1, 17);
    Poly x = from.fromLongs(96);
    assertEquals(16, BasisExtension.of(from, to).apply(x).toLongs()[0]);
    assertEquals(11, ApproximateBasisExtension.of(from, to).apply(x).toLongs()[0]);
  }

  @Test
  void findsTheSignWhereDoublesCannot() {
    Ring from = Ring.rns(DEGREE, 1152921504606846577L, 2305843009213693921L);
    BigInteger half = from.modulus().shiftRight(1);
    BigInteger[] expected = Oracle.zeros();
    expected[0] = half;
    expected[1] = half.negate();
    Poly x = from.fromBigIntegers(half, half.add(ONE));
    assertCongruent(expected, BasisExtension.of(from, Oracle.ring(50, 50, 50)).apply(x));
  }

  @Test
  void extendsIntoAValueThatSharesItsLimbs() {
    Ring to = Oracle.ring(62, 20, 50, 51);
    Poly out = Oracle.random(to, random);
    Poly x = out.limbs(1, 3);
    BigInteger[] expected = Oracle.centered(x, x.ring().modulus());
    assertCongruent(expected, BasisExtension.of(x.ring(), to).apply(x, out));
  }

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#nttRings")
  void approximateExtensionIsTheUnreducedCrtSum(Ring from) {
    Poly x = Oracle.around(from, random);
    BigInteger[] expected = Oracle.map(x.toBigIntegers(), c -> crtSum(c, from));
    for (Ring to : Oracle.nttRings()) {
      assertCongruent(expected, ApproximateBasisExtension.of(from, to).apply(x));
    }
  }

  @Test
  void refusesOtherRings() {
    Ring from = Oracle.ring(30, 40);
    Ring to = Oracle.ring(50);
    Ring wide = Ring.negacyclic(DEGREE, ONE.shiftLeft(63));
    assertRefused("one degree", () -> BasisExtension.of(from, Ring.negacyclic(4, 17)));
    assertRefused("below 2^63", () -> ApproximateBasisExtension.of(from, wide));
    assertRefused(from.toString(), () -> BasisExtension.of(from, to).apply(to.zero()));
    assertRefused(to.toString(), () -> BasisExtension.of(from, to).apply(from.zero(), from.zero()));
  }

  private static BigInteger crtSum(BigInteger x, Ring ring) {
    BigInteger sum = BigInteger.ZERO;
    for (long limb : ring.limbModuli()) {
      BigInteger q = BigInteger.valueOf(limb);
      BigInteger cofactor = ring.modulus().divide(q);
      sum = sum.add(x.multiply(cofactor.modInverse(q)).mod(q).multiply(cofactor));
    }
    return sum;
  }
}
