package org.polyring.rns;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.rns.Oracle.DEGREE;
import static org.polyring.rns.Oracle.assertRefused;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.Poly;
import org.polyring.Ring;

class SubringTest {
  private final Random random = new Random(6);

  @Test
  void spreadsAndGathersCoefficients() {
    BigInteger q = ONE.shiftLeft(64);
    Ring small = Ring.negacyclic(2, q);
    Ring large = Ring.negacyclic(6, q);
    Subring subring = Subring.of(small, large);
    Poly x = large.fromLongs(1, 2, 3, -4, 5, 6);
    assertArrayEquals(new long[] {1, -4}, subring.project(x).toLongs());
    assertArrayEquals(
        new long[] {7, 0, 0, -8, 0, 0}, subring.embed(small.fromLongs(7, -8), x).toLongs());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, DEGREE})
  void embeddingKeepsProductsAndProjectionUndoesIt(int degree) {
    Ring large = Oracle.ring(62, 20, 50);
    Ring small = Ring.rns(degree, large.limbModuli());
    Subring subring = Subring.of(small, large);
    Poly a = Oracle.random(small, random);
    Poly b = Oracle.random(small, random);
    assertEquals(subring.embed(a.multiply(b)), subring.embed(a).multiply(subring.embed(b)));
    assertEquals(a, subring.project(subring.embed(a)));
  }

  @Test
  void refusesUnrelatedRings() {
    assertRefused("must divide", () -> Subring.of(Ring.rns(8, 17), Ring.rns(4, 17)));
    assertRefused("same limbs", () -> Subring.of(Ring.rns(4, 17, 97), Ring.rns(8, 97, 17)));
    assertRefused("same limbs", () -> Subring.of(Ring.rns(4, 17 * 97), Ring.rns(8, 17, 97)));
  }
}
