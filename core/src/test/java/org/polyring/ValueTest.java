package org.polyring;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.List;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.ntt.internal.Scratch;
import org.polyring.torus.Torus;

/** What the other tests lean on: equality, wiping, the ways in and out, and what values say. */
class ValueTest {
  private static final Ring SMALL = Ring.negacyclic(4, 17);
  private static final Ring WIDE = Ring.negacyclic(4, BigInteger.TEN.pow(30));
  private static final Ring FREE = Ring.of(RingAttr.of(CoefficientType.integer(8)));

  @Test
  void theTwoFormsAreNeverEqual() {
    Ring ring = Ring.negacyclic(4, 17);
    List<RingElement> zeros = List.of(ring.zero(), ring.zeroNtt());
    assertArrayEquals(zeros.get(0).array(0), zeros.get(1).array(0));
    assertNotEquals(zeros.get(0), zeros.get(1));
    assertNotEquals(zeros.get(1), zeros.get(0));
  }

  @Test
  void equalOnlyIfMadeAlike() {
    List<LongFunction<Object>> makers = List.of(
        x -> SMALL.fromLongs(1, x),
        x -> SMALL.fromLongs(1, x).toNtt(),
        x -> WIDE.fromLongs(1, x),
        x -> FREE.monomial(1, x),
        x -> Ring.negacyclic((int) x, 17),
        x -> RingAttr.of(CoefficientType.integer((int) x)),
        x -> IntPolynomial.parse("1 + x**" + x),
        Torus::of);
    for (LongFunction<Object> make : makers) {
      assertEquals(make.apply(2), make.apply(2));
      assertEquals(make.apply(2).hashCode(), make.apply(2).hashCode());
      assertNotEquals(make.apply(2), make.apply(3));
      assertNotEquals(make.apply(2).hashCode(), make.apply(3).hashCode());
    }
  }

  @Test
  void wipesLeaveZeros() {
    NttPoly evaluations = SMALL.fromLongs(1, 2).toNtt();
    evaluations.wipe();
    assertEquals(SMALL.zeroNtt(), evaluations);

    Digits digits = Digits.of(SMALL, 1, 3);
    digits.array(0)[1] = 3;
    digits.wipe();
    assertEquals(SMALL.zero(), digits.get(0));

    long[] row;
    try (Scratch scratch = Scratch.open()) {
      row = scratch.row(1);
      row[0] = 1;
    }
    Ring.wipeScratch();
    assertEquals(0, row[0]);
  }

  @Test
  void wideConstantsAndAllocatingTwins() {
    assertEquals(SMALL.fromLongs(0, 0, 3), SMALL.monomial(BigInteger.valueOf(20), 2));
    assertEquals(SMALL.fromLongs(-1, 1), SMALL.constant(ONE).multiplyByMonomialMinusOne(1));
    assertEquals(SMALL, SMALL.zero().prepare().ring());
  }

  @Test
  void joiningKeepsChosenRoots() {
    Ring joined = SMALL.withRoots(9).join(Ring.rns(4, 97));
    assertArrayEquals(new long[] {9, Ring.rns(4, 97).roots()[0]}, joined.roots());
  }

  @Test
  void valuesOfAnotherRingAreRefused() {
    Poly a = SMALL.zero(), other = Ring.negacyclic(4, 97).zero();
    assertRefused(() -> a.toNtt(other.toNtt()), "Z_17", "Z_97");
    assertRefused(() -> a.toNtt().toCoefficients(other), "Z_17", "Z_97");
    assertRefused(() -> a.multiply(a.prepare(), other), "Z_17", "Z_97");
    assertRefused(() -> PreparedMatrix.of(List.of(List.of(a, other))), "Z_17", "Z_97");
    PreparedMatrix matrix = PreparedMatrix.of(List.of(List.of(a, a)));
    Digits digits = Digits.of(SMALL, 1, 1);
    assertRefused(() -> matrix.multiply(digits, List.of(a, other)), "Z_17", "Z_97");
    assertRefused(() -> matrix.multiply(digits, List.of(a, a)), "share storage");
    assertRefused(() -> digits.get(1), "from 0 to 0");
    assertRefused(() -> a.toNtt().automorphism(2), "coprime");
  }

  @Test
  void wordsAreRefusedWhereThereAreNone() {
    assertRefused(WIDE.zero()::toResidues, "BigInteger");
    assertRefused(() -> WIDE.fromResidues(new long[1][4]), "BigInteger");
    assertRefused(Ring.negacyclic(4, ONE.shiftLeft(63))::limbModuli, "below 2^63");
    assertRefused(WIDE.constant(ONE.shiftLeft(63))::toCenteredLongs, "coefficient 0");
    assertRefused(WIDE::zeroNtt, "a prime below 2^63");
    assertRefused(Ring.negacyclic(3, 17)::zeroNtt, "a power of two");
    assertRefused(() -> SMALL.fromResidues(new long[2][4]), "one per limb");
    assertRefused(() -> SMALL.withRoots(2, 2), "one per limb");
    assertRefused(() -> SMALL.limbs(0, 0), "0 to 1");
  }

  @Test
  void importsEndAtTheDegreeLimit() {
    int most = (1 << 20) + 1;
    assertEquals(FREE.zero(), FREE.fromLongs(new long[most]));
    assertRefused(() -> FREE.fromLongs(new long[most + 1]), "limit");
    assertRefused(() -> FREE.fromBigIntegers(new BigInteger[most + 1]), "limit");
    assertRefused(() -> FREE.fromResidues(new long[1][most + 1]), "limit");
    Ring wide = Ring.of(RingAttr.of(CoefficientType.integer(16000)));
    assertRefused(() -> wide.fromPolynomial(IntPolynomial.parse("x**600000")), "bytes");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      6   | 13               | long[]     | x^N + 1 with N a power of two
      256 | 12289            | long[]     | no other ring
      256 | 3329             | long[]     | for sums of products, the NTT form of a prime below
      512 | 3329             | long[]     | a prime below 2^50 that is 1 mod 1024
      4   | 1125899906842273 | long[]     | no other ring
      4   | 2251799813684753 | long[]     | a prime, or an RNS ring of primes
      4   | 36893488147419103233 | BigInteger | a prime, or an RNS ring of primes
      """)
  void explainSaysWhatWouldBeFaster(int degree, BigInteger q, String storage, String advice) {
    String text = Ring.negacyclic(degree, q).explain();
    assertTrue(text.contains("storage: " + storage) && text.contains("faster:  " + advice), text);
  }
}
