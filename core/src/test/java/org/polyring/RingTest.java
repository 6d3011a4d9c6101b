package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.polyring.internal.Limits;
import org.polyring.ntt.NttPrimes;

/** Equality, views, refusals, and small cases that other libraries got wrong. */
class RingTest {
  private static final Ring SMALL = Ring.negacyclic(4, 17);
  private static final Ring RNS = Ring.rns(4, 17, 97, 113);

  private static Ring parse(String parameters) {
    return Ring.of(RingAttr.parse("#polynomial.ring<coefficientType=" + parameters + ">"));
  }

  private static void assertCoefficients(Poly actual, long... expected) {
    assertArrayEquals(expected, actual.toLongs());
  }

  @Test
  void zeroNeverBecomesTheModulus() {
    Poly a = SMALL.fromLongs(1, 0, 3, 0);
    assertCoefficients(a.negate(), 16, 0, 14, 0);
    assertCoefficients(a.automorphism(3), 1, 0, 14, 0);
    assertCoefficients(a.multiplyByMonomial(2), 14, 0, 1, 0);
    assertEquals(a, a.multiplyByMonomial(Long.MIN_VALUE));
  }

  @Test
  void smallProducts() {
    assertCoefficients(
        SMALL.fromLongs(1, 2, 3, 4).multiply(SMALL.fromLongs(5, 6, 7, 8)), 12, 15, 2, 9);
    Ring cyclic = parse("i8, coefficientModulus=17, polynomialModulus=<-1 + x**4>");
    assertCoefficients(
        cyclic.fromLongs(1, 2, 3, 4).multiply(cyclic.fromLongs(5, 6, 7, 8)), 15, 0, 15, 9);
    assertCoefficients(Ring.negacyclic(1, 97).constant(5).multiply(1000), 53);
    Ring kyber = Ring.negacyclic(256, 3329);
    assertEquals(kyber.constant(3327), kyber.monomial(1, 255).multiply(kyber.monomial(2, 1)));
    assertRefused(kyber::zeroNtt, "3329", "order 512", "multiply works");
    Ring torus = Ring.negacyclic(2, BigInteger.ONE.shiftLeft(64));
    Poly product = torus.fromLongs(Long.MIN_VALUE, -1).multiply(torus.fromLongs(3, -1));
    assertCoefficients(product, Long.MAX_VALUE, Long.MAX_VALUE - 2);
  }

  @Test
  void withoutModuli() {
    Ring bytes = parse("i8");
    assertCoefficients(bytes.fromLongs(1, 16).power(2), 1, 32);
    assertCoefficients(bytes.zero());
    Ring integers = Ring.of(bytes.attr(), Ring.Overflow.WIDEN);
    assertArrayEquals(
        new long[] {1, -32, 256}, integers.fromLongs(1, -16).power(2).toCenteredLongs());
    assertRefused(bytes::degree, "needs a polynomial modulus");
    assertRefused(() -> bytes.monomial(1, -1), "no inverse");
    assertRefused(() -> bytes.monomial(1, Long.MAX_VALUE), "limit");
    assertRefused(() -> bytes.fromLongs(1, 1).power(Long.MAX_VALUE), "limit");
    assertRefused(() -> integers.constant(3).power(1 << 20), "16384");
  }

  @Test
  void withoutAPolynomialModulusLimbsWipesAndLimitsWorkToo() {
    Ring ring = parse("!rns.rns<!mod_arith.int<17>, !mod_arith.int<97>>");
    assertCoefficients(ring.limbs(1, 2).fromLongs(1, 100).power(2), 1, 6, 9);
    Poly a = ring.fromLongs(1, 2);
    a.wipe();
    assertEquals(ring.zero(), a);
    assertTrue(
        ring.explain().matches("(?s).*no polynomial modulus.*backend: \\w+, .*"), ring::explain);

    Poly half = parse("i8").monomial(1, 1 << 19);
    assertEquals(1 << 20, half.multiply(half).leadingTerm().degree());
    assertRefused(() -> parse("i16000").fromLongs(1, 1).multiplyByMonomial(600_000), "bytes");
  }

  @Test
  void aValueMayTakeExactlyTheLimit() {
    assertEquals(
        1 << 20, Ring.negacyclic(1 << 20, BigInteger.ONE.shiftLeft(8192)).degree());
    assertRefused(() -> Ring.negacyclic(1 << 20, BigInteger.ONE.shiftLeft(8193)), "bytes");
    Limits.checkPolynomialSize(1 << 20, 128, 128);
    assertRefused(() -> Limits.checkPolynomialSize(1 << 20, 129, 129), "bytes");
  }

  @Test
  void anExecutorServesEveryLimb() {
    Poly a = RNS.withExecutor(Runnable::run).fromLongs(1, 2);
    assertCoefficients(a.multiply(a), 1, 4, 4, 0);
    // The caller does whatever the executor never gets round to.
    Poly b = RNS.withExecutor(task -> {}).fromLongs(1, 2);
    assertCoefficients(b.multiply(b), 1, 4, 4, 0);
  }

  @Test
  void centredExports() {
    Ring ring = Ring.rns(4, 17, 97);
    Poly a = ring.fromResidues(new long[][] {{16, 8, 9, 0}, {96, 48, 49, 0}});
    assertArrayEquals(new long[] {-1, 824, -824, 0}, a.toCenteredLongs());
    assertArrayEquals(new long[] {8, -7}, Ring.negacyclic(2, 16).fromLongs(8, 9).toCenteredLongs());
    for (int bits : new int[] {63, 64}) {
      long[] values = {-1, 1, 1L << 61, -(1L << 61)};
      assertArrayEquals(
          values,
          Ring.negacyclic(4, BigInteger.ONE.shiftLeft(bits)).fromLongs(values).toCenteredLongs());
    }
    Poly wide = Ring.negacyclic(2, BigInteger.TEN.pow(30))
        .fromBigIntegers(BigInteger.ONE, BigInteger.TEN.pow(25));
    assertRefused(wide::toLongs, "2^64");
    assertRefused(wide::toCenteredLongs, "coefficient 1");
  }

  @Test
  void aScalarPerLimb() {
    Poly scaled = RNS.fromLongs(1, 2).multiply(RNS.scalarFromResidues(3, -1, 114));
    assertArrayEquals(
        new long[][] {{3, 6, 0, 0}, {96, 95, 0, 0}, {1, 2, 0, 0}}, scaled.toResidues());
    assertRefused(() -> RNS.scalarFromResidues(1), "one per limb");
  }

  @Test
  void scalarsOfAnySizeAndSign() {
    for (int bits = 60; bits < 200; bits++) {
      BigInteger power = BigInteger.ONE.shiftLeft(bits);
      for (BigInteger c :
          List.of(power, power.negate(), power.not(), power.subtract(BigInteger.ONE))) {
        for (Ring ring : List.of(RNS, Ring.negacyclic(1, Long.MAX_VALUE))) {
          assertEquals(c.mod(ring.modulus()), ring.zero().add(c).toBigIntegers()[0]);
        }
      }
    }
  }

  @Test
  void equalityIgnoresSpelling() {
    for (Ring same : List.of(
        Ring.rns(4, 17),
        RNS.limbs(0, 1),
        SMALL.withRoots(2),
        SMALL.withExecutor(Runnable::run),
        parse("i32, coefficientModulus=17, polynomialModulus=<20 + 3x**4>"),
        parse("!mod_arith.int<17 : i32>, polynomialModulus=<1 + x**4>"))) {
      assertEquals(SMALL, same);
      assertEquals(SMALL.hashCode(), same.hashCode());
      assertEquals(SMALL, Ring.of(RingAttr.parse(same.attr().toString())));
    }
    for (Ring other : List.of(
        SMALL.withRoots(9), Ring.negacyclic(8, 17), RNS, parse("i8, coefficientModulus=17"))) {
      assertNotEquals(SMALL, other);
      assertNotEquals(other, SMALL);
    }
    String general = "i8, coefficientModulus=17, polynomialModulus=<%d + x + x**4>";
    assertEquals(parse(general.formatted(1)), parse(general.formatted(18)));
    assertNotEquals(parse(general.formatted(1)), parse(general.formatted(2)));
  }

  @Test
  void viewsShareWritesAndWipes() {
    Poly a = RNS.fromLongs(1, 2, 3, 4);
    Poly tail = a.limbs(1, 3);
    tail.negate(tail);
    assertArrayEquals(
        new long[][] {{1, 2, 3, 4}, {96, 95, 94, 93}, {112, 111, 110, 109}}, a.toResidues());
    assertEquals(a, a.limbs(0, 1).join(tail));
    assertEquals(a.toNtt(), a.limbs(0, 1).toNtt().join(a.toNtt().limbs(1, 3)));
    Ring reordered = Ring.rns(4, 113, 17);
    Poly b = reordered.fromLongs(5, 6);
    assertEquals(b.multiply(a.restrict(reordered)), b.multiply(a.prepare()));
    a.restrict(reordered).wipe();
    assertArrayEquals(new long[][] {new long[4], {96, 95, 94, 93}, new long[4]}, a.toResidues());
    assertRefused(() -> a.restrict(Ring.rns(4, 41)), "sub-basis");
    assertRefused(() -> a.restrict(SMALL.withRoots(9)), "sub-basis");
    assertRefused(() -> SMALL.join(Ring.rns(8, 97)), "different polynomial moduli");
    assertRefused(() -> a.limbs(2, 4), "0 to 3");
  }

  @Test
  void limbsJoinBackForAnyPolynomialModulus() {
    Poly a = parse(
            "!rns.rns<!mod_arith.int<17>, !mod_arith.int<97>>, polynomialModulus=<1 + 100x + x**4>")
        .fromLongs(1, 2, 3);
    assertEquals(a, a.limbs(0, 1).join(a.limbs(1, 2)));
  }

  @Test
  void moduloTwoCyclicIsNegacyclic() {
    Ring binary = parse("i1, polynomialModulus=<-1 + x**7>");
    assertEquals(binary.monomial(1, 1), binary.monomial(1, 4).automorphism(2));
    Ring plus = Ring.negacyclic(7, 2);
    assertEquals(plus.monomial(1, 1), plus.monomial(1, 4).automorphism(2));
    Ring limb = parse("!rns.rns<!mod_arith.int<2>, !mod_arith.int<3>>, polynomialModulus=<-1 + x>")
        .limbs(0, 1);
    assertEquals(limb, Ring.negacyclic(1, 2));
  }

  @Test
  void exactIntegersStayWithinTheLimit() {
    Map<Integer, BigInteger> f = new HashMap<>(Map.of(32, BigInteger.ONE));
    IntStream.range(0, 32).forEach(e -> f.put(e, BigInteger.ONE.shiftLeft(600)));
    Ring ring = Ring.of(
        RingAttr.of(CoefficientType.integer(8)).withPolynomialModulus(IntPolynomial.of(f)),
        Ring.Overflow.WIDEN);
    assertEquals(ring.monomial(1, 33), ring.monomial(1, 16).multiply(ring.monomial(1, 17)));
    Poly large = ring.fromBigIntegers(BigInteger.ONE, BigInteger.ONE.shiftLeft(16383));
    assertRefused(() -> large.add(large, large), "16384");
    assertEquals(BigInteger.ONE, large.toBigIntegers()[0]);
  }

  @Test
  void wipedOperandsMultiplyToZero() {
    for (Ring ring : List.of(SMALL, Ring.negacyclic(4, 100), Ring.negacyclic(3, 17))) {
      PreparedPoly key = ring.fromLongs(1, 2).prepare();
      key.wipe();
      assertEquals(ring.zero(), ring.constant(1).multiply(key));
    }
  }

  @Test
  void aRefusedCallNamesBothRingsAndLeavesOutAlone() {
    Poly out = Ring.rns(4, 17, 97).fromLongs(1, 2);
    assertRefused(() -> out.multiply(SMALL.zero(), out), "Z_17[x]", "Z_(17, 97)[x]");
    assertRefused(() -> out.add(Ring.rns(4, 97, 17).zero(), out), "(97, 17)", "(17, 97)");
    assertRefused(() -> out.multiply(SMALL.zero().prepare(), out), "sub-basis");
    assertRefused(() -> out.automorphism(2, out), "coprime to 8");
    assertRefused(() -> out.power(-1, out), "negative");
    assertCoefficients(out, 1, 2, 0, 0);
    assertRefused(() -> SMALL.zeroNtt().add(SMALL.withRoots(9).zeroNtt()), "[2]", "[9]");
  }

  @Test
  void refusesWhatCannotBeComputed() {
    assertRefused(() -> parse("f32"), "float");
    assertRefused(
        () -> parse("i32, coefficientModulus=16, polynomialModulus=<1 + 2x**4>"), "no unit");
    assertRefused(() -> parse("i32, polynomialModulus=<1>"), "constant");
    assertRefused(() -> Ring.negacyclic(0, 17), "degree 0");
    assertRefused(() -> Ring.negacyclic(4, 0), "should not be 0");
    assertRefused(() -> Ring.negacyclic(4, 1L << 63), "should be positive", "BigInteger");
    assertRefused(() -> Ring.negacyclic(1 << 20, BigInteger.ONE.shiftLeft(16000)), "limit");
    assertRefused(() -> Ring.rns(4, 15, 21), "coprime");
    assertRefused(() -> SMALL.withRoots(4), "order exactly 8");
    assertRefused(() -> SMALL.fromResidues(new long[][] {{0, 0, 17, 0}}), "residue 2 of limb 0");
    assertRefused(() -> SMALL.fromEvaluations(new long[][] {{0}}), "must have 4");
    assertRefused(() -> SMALL.wrapEvaluations(new long[][] {{0}}), "must have 4");
  }

  @Test
  void textShowsNoCoefficient() {
    Poly secret = Ring.negacyclic(4, 12289).fromLongs(4242);
    assertFalse(List.of(secret, secret.toNtt(), secret.prepare()).toString().contains("4242"));
  }

  @Test
  void explainsEachMethod() {
    assertTrue(Ring.negacyclic(1024, 12289).explain().contains("direct NTT"));
    assertTrue(Ring.negacyclic(1024, 1L << 32).explain().contains("2 auxiliary primes"));
    assertTrue(Ring.negacyclic(1024, 1L << 32).explain().contains("q is not prime"));
    assertTrue(Ring.negacyclic(256, 3329).explain().contains("1 mod 256 but not mod 512"));
    assertTrue(Ring.negacyclic(64, 100).explain().matches("(?s).*backend: (scalar|vector), .*"));
    assertTrue(Ring.negacyclic(4, 100).explain().contains("schoolbook"));
    assertTrue(Ring.negacyclic(761, 4591).explain().contains("fold"));
    assertTrue(Ring.negacyclic(64, BigInteger.TEN.pow(40)).explain().contains("BigInteger path"));
    assertTrue(Ring.rns(64, 257, 100).explain().contains("limb 1: NTTs over"));
  }

  @Test
  void ringsWithAndWithoutAnNttAreUnequal() {
    assertNotEquals(Ring.rns(4, 17, 97), Ring.rns(4, 17, 19));
    assertNotEquals(Ring.rns(4, 17, 19), Ring.rns(4, 17, 97));
  }

  @Test
  void aJoinKeepsItsRootsAndItsForm() {
    Ring chosen = Ring.rns(4, 17).withRoots(9), plain = Ring.rns(4, 19);
    assertEquals(chosen, chosen.join(plain).limbs(0, 1));
    assertEquals(chosen, plain.join(chosen).limbs(1, 2));
    assertEquals(Ring.rns(4, 17, 19), chosen.join(plain));
    Ring cyclic =
        Ring.of(Ring.rns(4, 97).attr().withPolynomialModulus(IntPolynomial.parse("x^4 - 1")));
    assertRefused(() -> chosen.zeroNtt().join(cyclic.zeroNtt()), "no NTT form");
    assertEquals(cyclic, chosen.join(cyclic).limbs(1, 2));
  }

  @Test
  void aMismatchTakesAFewLinesAndNamesTheLimb() {
    long[] primes = NttPrimes.find(4, 60, 257), others = Arrays.copyOf(primes, 256);
    others[100] = primes[256];
    Poly a = Ring.rns(4, Arrays.copyOf(primes, 256)).zero(),
        b = Ring.rns(4, others).zero();
    String message =
        assertThrows(IllegalArgumentException.class, () -> a.add(b)).getMessage();
    assertTrue(message.length() < 700 && message.contains("limb 100 (" + primes[256]), message);
  }

  @Test
  void aLimbsArrayIsTheValueItself() {
    Ring ring = Ring.rns(4, 17, 97);
    Poly a = ring.zero().setLongs(1, -1, 0, 0);
    a.array(1)[1] = 16;
    assertEquals(ring.fromLongs(1, 16), a);
    assertRefused(() -> a.array(2), "from 0 to 1");
    Digits digits = Digits.of(ring, 1, 4);
    digits.array(0)[3] = -5;
    assertRefused(
        () -> PreparedMatrix.of(List.of(List.of(a))).multiply(digits), "beyond the bound 4");
  }
}
