package org.polyring.rns;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.polyring.rns.Oracle.DEGREE;
import static org.polyring.rns.Oracle.assertCongruent;
import static org.polyring.rns.Oracle.assertRefused;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;

class KeySwitchTest {
  private static final Ring RING = Oracle.ring(62, 20, 50, 51, 33);
  private static final Ring SPECIAL = Oracle.ring(61, 49);

  private final Random random = new Random(5);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void digitsAreCenteredResiduesThatTheGadgetRecomposes(int limbsPerDigit) {
    KeySwitch top = KeySwitch.of(RING, SPECIAL, limbsPerDigit);
    for (int level = 1; level <= RING.limbCount(); level++) {
      KeySwitch plan = top.atLevel(level);
      Ring ring = plan.outputRing();
      Poly x = Oracle.around(ring, random, group(ring, limbsPerDigit, 0).shiftRight(1));
      List<NttPoly> digits = plan.decompose(x);
      assertEquals(Math.ceil((double) level / limbsPerDigit), digits.size());
      assertEquals(digits, plan.decompose(x.toNtt()));
      NttPoly sum = plan.extendedRing().zeroNtt();
      for (int i = 0; i < digits.size(); i++) {
        BigInteger[] expected = Oracle.centered(x, group(ring, limbsPerDigit, i));
        assertCongruent(expected, digits.get(i).toCoefficients());
        sum = sum.add(digits.get(i).multiply(top.gadget().get(i)));
      }
      BigInteger[] scaled = Oracle.map(x.toBigIntegers(), SPECIAL.modulus()::multiply);
      assertCongruent(scaled, sum.toCoefficients());
      assertEquals(sum, plan.scaleUp(x.toNtt(), digits.get(0)));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void aTopLevelKeyGivesTheRoundedProductAtEveryLevel(int limbsPerDigit) {
    KeySwitch top = KeySwitch.of(RING, SPECIAL, limbsPerDigit);
    List<List<NttPoly>> rows = randomKey(top, random);
    SwitchingKey key = SwitchingKey.of(top, 1, rows);
    for (int level = 1; level <= RING.limbCount(); level++) {
      KeySwitch plan = top.atLevel(level);
      Ring ring = plan.outputRing();
      Poly x = Oracle.around(ring, random);
      for (int c = 0; c < 2; c++) {
        BigInteger[] sum = Oracle.zeros();
        for (int i = 0; i < plan.digitCount(); i++) {
          BigInteger[] digit = Oracle.centered(x, group(ring, limbsPerDigit, i));
          Oracle.addProduct(digit, rows.get(i).get(c).toCoefficients().toBigIntegers(), sum);
        }
        BigInteger[] expected = Oracle.map(sum, v -> Oracle.round(v, SPECIAL.modulus()));
        assertCongruent(expected, plan.apply(x, key).get(c));
        assertCongruent(expected, plan.apply(x.toNtt(), key).get(c).toCoefficients());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 3, 25, 2 * DEGREE - 1})
  void hoistingEqualsRotatingFirst(long g) {
    KeySwitch top = KeySwitch.of(RING, SPECIAL, 2);
    List<List<NttPoly>> rows = randomKey(top, random);
    SwitchingKey key = SwitchingKey.of(top, g, rows), plain = SwitchingKey.of(top, 1, rows);
    for (KeySwitch plan : List.of(top, top.atLevel(3))) {
      Poly x = Oracle.around(plan.outputRing(), random);
      List<NttPoly> digits = plan.decompose(x);
      List<NttPoly> hoisted = plan.multiply(digits, key);
      assertEquals(
          plan.apply(x.automorphism(g).toNtt(), plain),
          hoisted.stream().map(plan.modDown()::apply).toList());
      assertEquals(plan.apply(x.automorphism(g), plain), plan.apply(x, key));
      assertEquals(hoisted, plan.multiply(digits, key, digits.subList(0, 2)));
    }
  }

  @Test
  void theBgvVariantAddsOnlyMultiplesOfT() {
    Ring plain = Oracle.modulo(257);
    KeySwitch top = KeySwitch.of(RING, SPECIAL, 2).preserving(plain);
    NttPoly secret = small(top.keyRing());
    NttPoly source = small(top.keyRing());
    List<List<NttPoly>> rows = new ArrayList<>();
    for (BigInteger factor : top.gadget()) {
      NttPoly a = Oracle.random(top.keyRing(), random).toNtt();
      NttPoly message = source.multiply(factor).add(small(top.keyRing()).multiply(257));
      rows.add(List.of(message.subtract(a.multiply(secret)), a));
    }
    KeySwitch plan = top.atLevel(3);
    NttPoly x = Oracle.random(plan.outputRing(), random).toNtt();
    List<NttPoly> switched = plan.apply(x, SwitchingKey.of(top, 1, rows));
    NttPoly phase = switched.get(1).multiply(secret.limbs(0, 3)).add(switched.get(0));
    Poly noise = phase.subtract(x.multiply(source.limbs(0, 3))).toCoefficients();
    assertEquals(plain.zero(), BasisExtension.of(noise.ring(), plain).apply(noise));
  }

  @Test
  void aRefusedCallLeavesNoOperandToTheNext() {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 2);
    SwitchingKey key = SwitchingKey.of(plan, 3, randomKey(plan, random));
    NttPoly x = Oracle.around(RING, random).toNtt(), stray = SPECIAL.zeroNtt();
    List<NttPoly> expected = plan.apply(x, key), out = List.of(RING.zeroNtt(), RING.zeroNtt());
    assertRefused("x is in", () -> plan.applyAdd(stray, key, List.of(x, x), out));
    assertEquals(expected, plan.apply(x, key));
    assertRefused("an entry of out", () -> plan.automorphism(x, x, key, List.of(stray, stray)));
    assertEquals(expected, plan.apply(x, key));
  }

  @Test
  @SuppressWarnings("unchecked") // As a caller without generics would.
  void aListOfTheOtherFormIsRefused() {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 2);
    SwitchingKey key = SwitchingKey.of(plan, 1, randomKey(plan, random));
    List<Poly> polys = List.of(RING.zero(), RING.zero());
    List<?> evaluations = List.of(RING.zeroNtt(), RING.zeroNtt());
    List<?> digits = Collections.nCopies(plan.digitCount(), plan.extendedRing().zero());
    TensorProduct tensor = TensorProduct.of(RING, Ring.negacyclic(DEGREE, 17));
    assertThrows(
        ClassCastException.class, () -> plan.apply(RING.zero(), key, (List<Poly>) evaluations));
    assertThrows(ClassCastException.class, () -> plan.multiply((List<NttPoly>) digits, key));
    assertThrows(ClassCastException.class, () -> tensor.apply((List<Poly>) evaluations, polys));
  }

  @Test
  void writesOverItsInput() {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 1);
    SwitchingKey key = SwitchingKey.of(plan, 1, randomKey(plan, random));
    NttPoly x = Oracle.random(RING, random).toNtt();
    List<NttPoly> switched = plan.apply(x, key);
    List<NttPoly> digits = plan.decompose(x);

    List<NttPoly> out = plan.decompose(RING.zero());
    NttPoly view = out.get(1).limbs(0, RING.limbCount());
    x.copyTo(view);
    assertEquals(digits, plan.decompose(view, out));
    assertEquals(switched, plan.apply(x, key, List.of(x, RING.zeroNtt())));
  }

  @Test
  void refusesWrongShapesAndLeavesOutAlone() {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 2);
    List<List<NttPoly>> rows = randomKey(plan, random);
    SwitchingKey key = SwitchingKey.of(plan, 1, rows);
    List<List<NttPoly>> ragged = List.of(rows.get(0), rows.get(1), rows.get(2).subList(0, 1));
    List<List<NttPoly>> low = Collections.nCopies(3, List.of(RING.zeroNtt(), RING.zeroNtt()));
    Poly x = Oracle.random(RING, random);
    List<Poly> out = List.of(RING.zero(), RING.zero());
    assertRefused("3 entries", () -> SwitchingKey.of(plan, 1, rows.subList(0, 2)));
    assertRefused("each row of the key", () -> SwitchingKey.of(plan, 1, ragged));
    assertRefused("limb", () -> SwitchingKey.of(plan, 1, low));
    assertRefused("2 entries", () -> plan.apply(x, key, out.subList(0, 1)));
    assertRefused("share storage", () -> plan.apply(x, key, List.of(out.get(0), out.get(0))));
    assertEquals(List.of(RING.zero(), RING.zero()), out);
    assertRefused("odd", () -> SwitchingKey.of(plan, 2, rows));
    assertRefused("from 1 to", () -> plan.atLevel(6));
    assertRefused("limbsPerDigit", () -> KeySwitch.of(RING, SPECIAL, 0));
    assertRefused("coprime", () -> KeySwitch.of(RING, RING.limbs(0, 1), 1));
  }

  static List<List<NttPoly>> randomKey(KeySwitch plan, Random random) {
    Ring ring = plan.keyRing();
    return Stream.generate(() -> List.of(
            Oracle.random(ring, random).toNtt(), Oracle.random(ring, random).toNtt()))
        .limit(plan.digitCount())
        .toList();
  }

  private NttPoly small(Ring ring) {
    return ring.fromLongs(random.longs(DEGREE, -1, 2).toArray()).toNtt();
  }

  private static BigInteger group(Ring ring, int limbsPerDigit, int digit) {
    int end = Math.min(ring.limbCount(), (digit + 1) * limbsPerDigit);
    return ring.limbs(digit * limbsPerDigit, end).modulus();
  }
}
