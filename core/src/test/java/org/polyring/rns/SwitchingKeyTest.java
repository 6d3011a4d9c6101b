package org.polyring.rns;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.rns.Oracle.DEGREE;
import static org.polyring.rns.Oracle.assertRefused;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

/** Against keys with no automorphism, which {@link KeySwitchTest} checks against BigIntegers. */
class SwitchingKeyTest {
  private static final Ring RING = Oracle.ring(40, 40, 40, 40, 33);
  private static final Ring SPECIAL = Oracle.ring(61, 49);
  private static final Distribution NOISE = Distribution.gaussian(3.2);

  private final Random random = new Random(5);
  private final Sampler sampler = Sampler.of(random);
  private final NttPoly secret =
      sampler.sample(Distribution.ternary(), RING.join(SPECIAL)).toNtt();

  private NttPoly any(Ring ring) {
    return Oracle.around(ring, random).toNtt();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 5", "2, -1", "3, 25", "5, 3"})
  void everyProductHasTheBitsOfRotatingFirst(int limbsPerDigit, long g) {
    KeySwitch top = KeySwitch.of(RING, SPECIAL, limbsPerDigit);
    List<List<NttPoly>> rows = KeySwitchTest.randomKey(top, random);
    SwitchingKey key = SwitchingKey.of(top, g, rows), plain = SwitchingKey.of(top, 1, rows);
    assertEquals(rows, key.rows());
    for (int level = 1; level <= RING.limbCount(); level++) {
      KeySwitch plan = top.atLevel(level);
      Ring ring = plan.outputRing();
      NttPoly x = any(ring), c0 = any(ring), c1 = any(ring);
      List<NttPoly> expected = plan.apply(x.automorphism(g), plain);
      assertEquals(expected, plan.apply(x, key));
      SwitchingKey low = SwitchingKey.of(plan, g, rows.subList(0, plan.digitCount()));
      assertEquals(expected, plan.apply(x, low));

      List<NttPoly> digits = plan.decompose(x),
          sums = plan.multiply(plan.decompose(x.automorphism(g)), plain);
      assertEquals(sums, plan.multiply(digits, key));
      List<NttPoly> inPlace = List.of(plan.scaleUp(c0), plan.extendedRing().zeroNtt());
      List<NttPoly> rotated =
          List.of(plan.scaleUp(c0.automorphism(g)).add(sums.get(0)), sums.get(1));
      assertEquals(rotated, plan.automorphism(inPlace.get(0), digits, key, inPlace));
      List<NttPoly> wide = List.of(plan.scaleUp(c0), plan.scaleUp(x));
      assertEquals(rotated, plan.automorphismBeforeModDown(wide.get(0), x, key, wide));
      List<NttPoly> total =
          plan.multiplyAdd(digits, key, List.of(plan.scaleUp(c0), plan.scaleUp(c1)));
      assertEquals(plan.scaleUp(c1).add(sums.get(1)), total.get(1));
      for (int dropped = 1; dropped < Math.min(3, level); dropped++) {
        List<NttPoly> lower =
            List.of(c0.copy().limbs(0, level - dropped), c1.copy().limbs(0, level - dropped));
        Rescale division = Rescale.of(plan.extendedRing(), 2 + dropped);
        assertEquals(
            total.stream().map(division::apply).toList(),
            plan.applyAddAndRescale(x, key, List.of(c0, c1), lower));
      }
      List<NttPoly> swapped = List.of(x.copy(), c0.copy());
      assertEquals(
          List.of(expected.get(0).add(c0.automorphism(key.galoisElement())), expected.get(1)),
          plan.automorphism(swapped.get(1), swapped.get(0), key, swapped));
      assertEquals(
          List.of(expected.get(0).add(c0), expected.get(1)),
          plan.applyAdd(x, key, List.of(c0), List.of(c0, x)));
    }
  }

  @Test
  void aGeneratedKeyHasTheNoiseThatWasAskedFor() {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 1).preserving(Oracle.modulo(257));
    SwitchingKey key = SwitchingKey.generateGalois(plan, secret, 5, sampler, NOISE);
    double variance = 0;
    for (int i = 0; i < plan.digitCount(); i++) {
      List<NttPoly> row = key.rows().get(i);
      Poly error = row.get(1)
          .multiplyAdd(secret, row.get(0))
          .subtract(secret.automorphism(5).multiply(plan.gadget().get(i)))
          .toCoefficients();
      assertEquals(
          Oracle.modulo(257).zero(),
          BasisExtension.of(error.ring(), Oracle.modulo(257)).apply(error));
      variance += Noise.of(error).variance() / plan.digitCount() / 257 / 257;
    }
    assertEquals(3.2 * 3.2, variance, 3);
  }

  @Test
  void aGeneratedKeySwitchesTheSecret() {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 2).atLevel(3);
    NttPoly square = secret.multiply(secret), x = any(plan.outputRing());
    List<NttPoly> switched =
        plan.apply(x, SwitchingKey.generate(plan, square, secret, sampler, NOISE));
    NttPoly phase = switched.get(1).multiplyAdd(secret.limbs(0, 3), switched.get(0));
    assertTrue(
        Noise.of(x.multiplySubtract(square.limbs(0, 3), phase).toCoefficients()).bits() < 4);
  }

  @Test
  void anyOtherPlanRefusesIt() throws IOException {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 1);
    SwitchingKey key = SwitchingKey.generateGalois(plan.atLevel(4), secret, 3, sampler, NOISE);
    long[] roots = RING.roots();
    roots[0] = RING.limbModuli()[0] - roots[0];
    for (KeySwitch other : List.of(
        KeySwitch.of(RING, SPECIAL, 2),
        KeySwitch.of(RING, SPECIAL.limbs(0, 1), 1),
        KeySwitch.of(RING.limbs(1, 5), SPECIAL, 1),
        KeySwitch.of(RING.withRoots(roots), SPECIAL, 1),
        plan.preserving(Oracle.modulo(257)))) {
      KeySwitch level = other.atLevel(4);
      assertRefused(
          "the key is for 4 + 2 limbs, 1 per digit",
          () -> level.apply(any(level.outputRing()), key));
      assertRefused(
          "the record's key is for",
          () -> SwitchingKey.read(new ByteArrayInputStream(bytes(key)), other));
    }
    assertRefused("high enough", () -> plan.apply(any(RING), key));
    assertRefused("odd", () -> SwitchingKey.generateGalois(plan, secret, 2, sampler, NOISE));
    assertEquals(
        key.rows(),
        SwitchingKey.read(new ByteArrayInputStream(bytes(key)), plan).rows());
  }

  @Test
  void aSeedHalvesTheRecord() throws IOException {
    KeySwitch plan = KeySwitch.of(RING, SPECIAL, 1);
    byte[] seed = sampler.nextSeed();
    List<NttPoly> bodies = plan.decompose(any(RING));
    SwitchingKey seeded = SwitchingKey.seeded(plan, 5, seed, bodies),
        whole = SwitchingKey.of(plan, 5, seeded.rows());
    assertEquals(
        List.of(bodies.get(2), SwitchingKey.masks(plan, seed).get(2)),
        seeded.rows().get(2));
    assertEquals(0.5, (double) bytes(seeded).length / bytes(whole).length, 0.02);
    assertEquals(5L * 2 * 7 * DEGREE * 8, whole.bytes());
    assertEquals(
        seeded.rows(),
        SwitchingKey.read(new ByteArrayInputStream(bytes(whole)), plan).rows());
  }

  private static byte[] bytes(SwitchingKey key) throws IOException {
    var out = new ByteArrayOutputStream();
    key.writeTo(out);
    return out.toByteArray();
  }
}
