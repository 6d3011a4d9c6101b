package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InverseTest {
  private static Ring ring(String q, String f) {
    return Ring.of(
        RingAttr.modulo(new BigInteger(q)).withPolynomialModulus(IntPolynomial.parse(f)));
  }

  /** A search of the whole ring says which elements are units. */
  @ParameterizedTest
  @CsvSource({
    "1, x^3 - 1",
    "2, x^5 - 1",
    "4, x^3 + x + 1",
    "6, x^3 - 1",
    "12, x^2 + 5x + 2",
    "9, x^2 + 1",
    "3, x^4 - 1",
    "18, x^2 + x",
    "30, x + 7"
  })
  void existsExactlyForTheUnits(int q, String f) {
    Ring ring = ring("" + q, f);
    List<Poly> all = new ArrayList<>();
    for (long i = 0; i < Math.pow(q, ring.degree()); i++) {
      all.add(
          ring.fromLongs(LongStream.iterate(i, x -> x / q).limit(ring.degree()).toArray()));
    }
    Poly one = ring.constant(1);
    for (Poly a : all) {
      Poly out = a.copy();
      all.stream()
          .filter(b -> a.multiply(b).equals(one))
          .findFirst()
          .ifPresentOrElse(inverse -> assertEquals(inverse, out.inverse(out)), () -> {
            assertRefused(() -> out.inverse(out), "no inverse");
            assertEquals(a, out);
          });
    }
  }

  /** NTRU-HPS, NTRU Prime, Falcon, and moduli of one word and more. */
  @ParameterizedTest
  @CsvSource({
    "2048, x^509 - 1",
    "3, x^509 - 1",
    "4591, x^761 - x - 1",
    "12289, x^512 + 1",
    "18446744073709551616, x^1024 + 1",
    "18446744073709551616, x^11 - 1",
    "1000000000000000000000000000000, x^13 - x - 1"
  })
  void servesTheRingsOfNtru(String q, String f) {
    Ring ring = ring(q, f);
    Random random = new Random(1);
    for (int found = 0; found < 2; ) {
      Poly a = ring.fromLongs(random.longs(ring.degree(), -1, 2).toArray());
      try {
        assertEquals(ring.constant(1), a.multiply(a.inverse()));
        assertEquals(a.inverse().power(3), a.power(BigInteger.valueOf(-3)));
        found++;
      } catch (IllegalArgumentException noUnit) {
        assertRefused(a::inverse, "no inverse");
      }
    }
  }

  @Test
  void everyLimbNeedsOne() {
    Ring ring = Ring.rns(4, 17, 97);
    assertEquals(ring.monomial(-1, 3), ring.monomial(1, 1).inverse());
    assertRefused(ring.constant(97)::inverse, "no inverse");
    assertRefused(ring("17", "x^20000 + x + 1").constant(1)::inverse, "limit is 16384");
    assertRefused(
        Ring.of(RingAttr.modulo(BigInteger.TEN)).constant(1)::inverse, "polynomial modulus");
  }

  @Test
  void aPowerOfThePrimeIsAdditive() {
    Ring ring = ring("4591", "x^23 - x - 1");
    Poly a = ring.fromLongs(5, 7, 11), x = ring.monomial(1, 1);
    BigInteger frobenius = BigInteger.valueOf(4591).pow(9);
    Poly y = x.power(frobenius);
    assertEquals(y.multiplyAdd(7, y.power(2).multiply(11)).add(5), a.power(frobenius));
  }
}
