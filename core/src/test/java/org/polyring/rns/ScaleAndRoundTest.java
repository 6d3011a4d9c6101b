package org.polyring.rns;

import static org.polyring.rns.Oracle.assertCongruent;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;

class ScaleAndRoundTest {
  private final Random random = new Random(3);

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#anyRings")
  void isExactBetweenAnyTwoModuli(Ring from) {
    for (Ring to : Oracle.anyRings()) {
      assertExact(from, to);
    }
  }

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#nttRings")
  void isExactWhenThePlaintextModulusIsALimb(Ring ring) {
    assertExact(ring, ring.limbs(0, 1));
    assertExact(ring.limbs(0, 1), ring);
  }

  private void assertExact(Ring from, Ring to) {
    BigInteger a = from.modulus();
    BigInteger b = to.modulus();
    // Where the result steps from 0 to 1, and where the fraction B*x/A is nearest to one half.
    BigInteger step = a.divide(b.shiftLeft(1));
    BigInteger gcd = a.gcd(b);
    BigInteger period = a.divide(gcd);
    BigInteger tie = period.shiftRight(1).multiply(b.divide(gcd).modInverse(period));
    Poly x = Oracle.around(from, random, step, tie, tie.negate());
    BigInteger[] expected = Oracle.map(x.toBigIntegers(), c -> Oracle.round(c.multiply(b), a));
    assertCongruent(expected, ScaleAndRound.of(from, to).apply(x));
  }
}
