package org.polyring.rns;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.rns.Oracle.DEGREE;
import static org.polyring.rns.Oracle.assertCongruent;
import static org.polyring.rns.Oracle.assertRefused;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;

class RescaleTest {
  private final Random random = new Random(2);

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#nttRings")
  void roundsOnceInBothForms(Ring ring) {
    for (int limbs = 1; limbs < ring.limbCount(); limbs++) {
      Rescale rescale = Rescale.of(ring, limbs);
      BigInteger p = ring.modulus().divide(rescale.outputRing().modulus());
      BigInteger tie = p.shiftRight(1);
      BigInteger farTie = new BigInteger(400, random).multiply(p).add(tie);
      Poly x = Oracle.around(ring, random, tie, tie.negate().subtract(ONE), farTie);
      BigInteger[] expected = Oracle.map(x.toBigIntegers(), c -> Oracle.round(c, p));
      assertEquals(p, rescale.divisor());
      assertCongruent(expected, rescale.apply(x));
      assertCongruent(expected, rescale.apply(x.toNtt()).toCoefficients());
    }
  }

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#nttRings")
  void preservesThePlaintextUpToItsFactor(Ring ring) {
    for (BigInteger t : List.of(BigInteger.TWO, BigInteger.valueOf(65537), ONE.shiftLeft(70))) {
      for (int limbs = 1; limbs < ring.limbCount(); limbs++) {
        Rescale rescale = Rescale.of(ring, limbs).preserving(Ring.negacyclic(DEGREE, t));
        BigInteger p = rescale.divisor();
        Poly x = Oracle.around(ring, random, p.shiftRight(1).multiply(t));
        BigInteger[] expected = Oracle.map(
            x.toBigIntegers(),
            c -> c.subtract(t.multiply(Oracle.center(c.multiply(t.modInverse(p)), p))));
        expected = Oracle.map(expected, c -> c.divide(p));
        assertCongruent(expected, rescale.apply(x));
        assertCongruent(expected, rescale.apply(x.toNtt()).toCoefficients());
        assertEquals(ONE, rescale.correctionFactor().multiply(p).mod(t));
      }
    }
  }

  @Test
  void matchesSmallExamples() {
    Ring ring = Ring.rns(4, 17, 97);
    Rescale rescale = Rescale.of(ring, 1);
    assertArrayEquals(
        new long[] {0, 1, 16, 0},
        rescale.apply(ring.fromLongs(48, 49, -49, -48)).toLongs());
    Rescale bgv = rescale.preserving(Ring.negacyclic(4, 5));
    assertEquals(4, bgv.apply(ring.fromLongs(203)).toLongs()[0]);
    assertEquals(BigInteger.valueOf(3), bgv.correctionFactor());
  }

  @Test
  void roundsTiesUpwardForAnEvenDivisor() {
    Ring ring = Ring.rns(4, 15, 8);
    Poly x = ring.fromLongs(3, 4, -4, -5);
    assertArrayEquals(new long[] {0, 1, 0, 14}, Rescale.of(ring, 1).apply(x).toLongs());
  }

  @Test
  void runsInPlace() {
    Ring ring = Oracle.ring(62, 20, 50, 51);
    Rescale rescale = Rescale.of(ring, 2);
    NttPoly x = Oracle.random(ring, random).toNtt();
    NttPoly expected = rescale.apply(x);
    assertEquals(expected, rescale.apply(x, x.limbs(0, 2)));
  }

  @Test
  void refusesWhatCannotBeDivided() {
    Ring ring = Ring.rns(4, 17, 97);
    assertRefused("one must stay", () -> Rescale.of(ring, 2));
    assertRefused("one must go", () -> Rescale.of(ring, 0));
    assertRefused("coprime", () -> Rescale.of(ring, 1).preserving(Ring.negacyclic(4, 194)));
  }
}
