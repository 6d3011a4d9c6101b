package org.polyring.rns;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.rns.Oracle.DEGREE;
import static org.polyring.rns.Oracle.assertCongruent;
import static org.polyring.rns.Oracle.assertRefused;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;

class TensorProductTest {
  private final Random random = new Random(4);

  @ParameterizedTest
  @MethodSource("org.polyring.rns.Oracle#nttRings")
  void scalesTheProductOverTheIntegers(Ring ring) {
    Ring wide = Ring.negacyclic(DEGREE, ONE.shiftLeft(200));
    for (Ring plain : List.of(Oracle.modulo(2), Oracle.modulo(65537), ring.limbs(0, 1), wide)) {
      List<Poly> a = ciphertext(ring, 2);
      assertExact(plain, a, ciphertext(ring, 2));
      assertExact(plain, a, ciphertext(ring, 3));
      assertExact(plain, ciphertext(ring, 3), ciphertext(ring, 1));
      assertExact(plain, a, a);
    }
  }

  /** Some t puts the largest quotient just under the auxiliary modulus. */
  @Test
  void holdsTheLargestProductForEverySizeOfT() {
    Ring ring = Oracle.ring(50);
    long[] values = new long[DEGREE];
    Arrays.fill(values, ring.modulus().longValueExact() / 2);
    List<Poly> largest = Collections.nCopies(16, ring.fromLongs(values));
    for (int bits = 38; bits <= 45; bits++) {
      assertExact(Oracle.modulo((1L << bits) - (1L << (bits - 5))), largest, largest);
    }
  }

  @Test
  void isExactBesideATie() {
    Ring ring = Oracle.ring(62, 20, 50, 51);
    BigInteger q = ring.modulus();
    BigInteger tie = q.shiftRight(1).multiply(BigInteger.valueOf(65537).modInverse(q));
    Poly x = Oracle.around(ring, random, tie, tie.negate());
    assertExact(Oracle.modulo(65537), List.of(x), List.of(ring.fromLongs(1)));
  }

  @Test
  void doesNotReduceBeforeScaling() {
    Ring ring = Ring.negacyclic(4, 97);
    List<Poly> product = TensorProduct.of(ring, Ring.negacyclic(4, 5))
        .apply(List.of(ring.fromLongs(40, -37)), List.of(ring.fromLongs(45, 29)));
    assertArrayEquals(new long[] {93, 71, 42, 0}, product.get(0).toLongs());
  }

  @Test
  void writesOverItsOperands() {
    Ring ring = Oracle.ring(20, 62);
    TensorProduct tensor = TensorProduct.of(ring, Oracle.modulo(257));
    List<Poly> a = ciphertext(ring, 2);
    List<Poly> b = ciphertext(ring, 2);
    List<Poly> expected = tensor.apply(a, b);
    assertEquals(expected, tensor.apply(a, b, List.of(b.get(1), a.get(1), a.get(0))));
  }

  @Test
  void refusesWrongShapes() {
    Ring ring = Oracle.ring(20, 62);
    Ring plain = Oracle.modulo(257);
    TensorProduct tensor = TensorProduct.of(ring, plain);
    List<Poly> a = ciphertext(ring, 2);
    assertRefused("1 to 16", () -> tensor.apply(a, List.of()));
    assertRefused("1 to 16", () -> tensor.apply(ciphertext(ring, 17), a));
    assertRefused("3 entries", () -> tensor.apply(a, a, a));
    assertRefused("share storage", () -> tensor.apply(a, a, Collections.nCopies(3, ring.zero())));
    assertRefused("no negacyclic NTT", () -> TensorProduct.of(Oracle.modulo(1L << 40), plain));
  }

  private List<Poly> ciphertext(Ring ring, int size) {
    return Stream.generate(() -> Oracle.around(ring, random)).limit(size).toList();
  }

  private static void assertExact(Ring plain, List<Poly> a, List<Poly> b) {
    Ring ring = a.get(0).ring();
    BigInteger q = ring.modulus();
    List<Poly> product = TensorProduct.of(ring, plain).apply(a, b);
    assertEquals(a.size() + b.size() - 1, product.size());
    for (int k = 0; k < product.size(); k++) {
      BigInteger[] sum = Oracle.zeros();
      for (int i = Math.max(0, k - b.size() + 1); i <= Math.min(k, a.size() - 1); i++) {
        Oracle.addProduct(Oracle.centered(a.get(i), q), Oracle.centered(b.get(k - i), q), sum);
      }
      assertCongruent(
          Oracle.map(sum, c -> Oracle.round(c.multiply(plain.modulus()), q)), product.get(k));
    }
  }
}
