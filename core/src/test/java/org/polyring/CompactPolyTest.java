package org.polyring;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.Refusals.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ntt.NttPrimes;

class CompactPolyTest {
  private static final int DEGREE = 256;
  private static final long[] PRIMES = {
    NttPrimes.find(DEGREE, 50, 1)[0], NttPrimes.find(DEGREE, 61, 1)[0], 12289
  };
  private static final Ring RING = Ring.rns(DEGREE, PRIMES);

  private final Random random = new Random(1);

  private NttPoly any(Ring ring) {
    return ring.fromLongs(random.longs(DEGREE).toArray()).toNtt();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8, 32, 128, 256})
  void actsAsThePolynomialInXToTheK(int k) throws IOException {
    Ring cyclic = Ring.of(RING.attr().withPolynomialModulus(IntPolynomial.parse("x^256 - 1")));
    long[] roots = RING.roots();
    roots[2] = 12289 - roots[2];
    for (Ring ring : List.of(RING, RING.withRoots(roots), cyclic)) {
      long[] coefficients = random.longs(DEGREE / k).toArray(), spread = new long[DEGREE];
      for (int i = 0; i < coefficients.length; i++) {
        spread[i * k] = coefficients[i];
      }
      NttPoly full = ring.fromLongs(spread).toNtt();
      CompactPoly compact = CompactPoly.of(ring, coefficients);
      assertEquals(full, compact.toNtt());
      assertEquals(
          full,
          CompactPoly.of(ring, Ring.rns(DEGREE / k, PRIMES).fromLongs(coefficients))
              .toNtt());
      assertEquals(3L * 8 * DEGREE / k, compact.bytes());
      var in = new ByteArrayInputStream(ByteFormatTest.bytes(compact));
      assertEquals(full, ByteFormat.readCompactPoly(in, ring).toNtt());

      Ring part = ring.limbs(2, 3).join(ring.limbs(0, 1));
      NttPoly a = any(part), b = any(part), product = a.multiply(full.restrict(part));
      assertEquals(product, a.multiply(compact));
      assertEquals(product.add(b), a.multiplyAdd(compact, b));
      NttPoly sum = b.multiplyAdd(compact, product);
      assertEquals(sum, CompactPoly.innerProduct(List.of(a, b), List.of(compact, compact), b));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 17})
  void anInnerProductIsExactAtTheExtremes(int terms) {
    // Constants are the same in every evaluation. Each digit of the pattern is a term's: -1, 0 or
    // 1.
    for (int pattern = 0; pattern < 27; pattern++) {
      var a = new ArrayList<NttPoly>();
      var b = new ArrayList<CompactPoly>();
      NttPoly expected = RING.zeroNtt();
      for (int t = 0; t < terms; t++) {
        long constant = pattern / (long) Math.pow(3, t % 3) % 3 - 1;
        a.add(RING.constant(-1).toNtt());
        b.add(CompactPoly.of(RING, constant, 0, 0, 0));
        expected = expected.add(-constant);
      }
      assertEquals(expected, CompactPoly.innerProduct(a, b, any(RING)));
    }
  }

  @Test
  void refusesOtherShapesAndRings() {
    assertRefused(() -> CompactPoly.of(RING, 1, 2, 3), "divide the degree 256");
    assertRefused(() -> CompactPoly.of(RING, Ring.negacyclic(4, 17).zero()), "limbs of");
    assertRefused(() -> CompactPoly.of(Ring.negacyclic(4, 16), 1), "no NTT form");
    CompactPoly narrow = CompactPoly.of(RING.limbs(0, 2), 1);
    assertRefused(() -> any(RING).multiply(narrow), "no sub-basis", "12289");
  }
}
