package org.polyring.encoding;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.Refusals.assertRefused;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;

class CkksEncoderTest {
  private final SplittableRandom random = new SplittableRandom(1);

  private double[] values(int count) {
    return random.doubles(count, -1, 1).toArray();
  }

  private static Ring ring(int degree) {
    return Ring.rns(degree, Parameters.modulusChain(degree, 60, 40, 30));
  }

  /** The definition: m at exp(i pi exponent / N) over the scale, as real and imaginary part. */
  private static double[] evaluate(BigInteger[] m, int exponent, double scale) {
    double[] sum = new double[2];
    for (int k = 0; k < m.length; k++) {
      double angle = Math.PI * ((long) k * exponent % (2L * m.length)) / m.length;
      sum[0] += m[k].doubleValue() / scale * Math.cos(angle);
      sum[1] += m[k].doubleValue() / scale * Math.sin(angle);
    }
    return sum;
  }

  @ParameterizedTest
  @CsvSource({"2,3,1", "4,3,2", "64,3,32", "64,5,32", "64,3,4", "64,5,2", "64,5,1", "64,-5,8"})
  void slotsAreValuesAtPowersOfTheGeneratorAndRepeat(int degree, int generator, int slots) {
    var encoder = CkksEncoder.of(Rotations.of(degree, generator), slots);
    double[] real = values(slots);
    double[] imaginary = values(slots);
    Poly m = encoder.encode(real, imaginary, 0x1p80, ring(degree));
    for (int i = 0, power = 1;
        i < degree / 2;
        i++, power = Math.floorMod(power * generator, 2 * degree)) {
      assertArrayEquals(
          new double[] {real[i % slots], imaginary[i % slots]},
          evaluate(m.toCenteredBigIntegers(), power, 0x1p80),
          1e-13);
    }
    double[][] decoded = new double[2][slots];
    encoder.decode(m, 0x1p80, decoded[0], decoded[1]);
    assertArrayEquals(real, decoded[0], 1e-13);
    assertArrayEquals(imaginary, decoded[1], 1e-13);
  }

  @Test
  void ringOperationsActOnSlots() {
    var encoder = CkksEncoder.of(8);
    Poly m = encoder.encode(new double[] {1, 2, 3}, new double[] {1, 0, -1}, 0x1p40, ring(8));
    Rotations rotations = encoder.rotations();
    assertArrayEquals(
        new double[] {2, 3, 0, 1},
        encoder.decode(m.automorphism(rotations.element(1)), 0x1p40),
        1e-9);
    Poly norm = m.multiply(m.automorphism(rotations.conjugation()));
    assertArrayEquals(new double[] {2, 4, 10, 0}, encoder.decode(norm, 0x1p80), 1e-9);
  }

  /** The precision that the manual states. */
  @ParameterizedTest
  @CsvSource({"1024,40,35", "16384,40,33", "65536,40,31", "1024,80,49", "16384,80,48", "65536,80,48"
  })
  void roundTripKeepsItsPrecision(int degree, int scaleBits, int bits) {
    var encoder = CkksEncoder.of(degree);
    double scale = Math.scalb(1.0, scaleBits);
    double[][] slots = {values(degree / 2), values(degree / 2)};
    double[][] decoded = new double[2][degree / 2];
    encoder.decode(
        encoder.encode(slots[0], slots[1], scale, ring(degree)), scale, decoded[0], decoded[1]);
    double worst = 0;
    for (int i = 0; i < degree / 2; i++) {
      worst = Math.max(worst, Math.hypot(slots[0][i] - decoded[0][i], slots[1][i] - decoded[1][i]));
    }
    assertTrue(worst < Math.scalb(1.0, -bits), "error " + worst);
  }

  @Test
  void hugeDoublesAreReducedExactly() {
    Ring ring = Ring.negacyclic(4, 97);
    assertArrayEquals(
        new long[] {24, 97 - 24, 79, 2},
        FixedPoint.encode(new double[] {0x1p70, -0x1p70, 0x1p63, 2.5}, 1, ring).toLongs());
    for (double bad : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE}) {
      assertThrows(
          IllegalArgumentException.class, () -> FixedPoint.encode(new double[] {bad}, 2, ring));
    }
  }

  @Test
  void decodingKeepsTheSignAtHalfTheModulusAndTheValuePastADouble() {
    Ring ring = Ring.rns(2, 1152921504606846577L, 2305843009213693921L);
    BigInteger half = ring.modulus().shiftRight(1);
    assertArrayEquals(
        new double[] {half.doubleValue(), -half.doubleValue()},
        FixedPoint.decode(ring.fromBigIntegers(half, half.add(BigInteger.ONE)), 1));
    Poly huge = Ring.negacyclic(1, BigInteger.TWO.pow(2000))
        .fromBigIntegers(BigInteger.valueOf(-3).shiftLeft(1500));
    assertEquals(-0x3p500, FixedPoint.decode(huge, 0x1p1000)[0]);
  }

  @Test
  void whatWouldNotDecodeIsRefused() {
    var encoder = CkksEncoder.of(4);
    Ring ring = Ring.negacyclic(4, 97);
    assertArrayEquals(
        new long[] {48, 0, 0, 0}, encoder.encode(new double[] {48, 48}, 1, ring).toLongs());
    assertThrows(
        IllegalArgumentException.class, () -> encoder.encode(new double[] {49, 49}, 1, ring));
    assertThrows(IllegalArgumentException.class, () -> encoder.encode(new double[3], 1, ring));
    assertThrows(IllegalArgumentException.class, () -> encoder.encode(new double[2], 0, ring));
    assertThrows(IllegalArgumentException.class, () -> encoder.encode(new double[2], 1, ring(8)));
    var e = assertThrows(
        IllegalArgumentException.class,
        () -> encoder.encode(new double[] {0, Double.NaN}, 1, ring));
    assertTrue(e.getMessage().startsWith("slot 1 "));
    assertThrows(IllegalArgumentException.class, () -> CkksEncoder.of(Rotations.of(16), 3));
  }

  @Test
  void fixedPointTakesAnyScaleAndIntegersPastALong() {
    Ring ring = Ring.negacyclic(1, BigInteger.ONE.shiftLeft(100));
    assertEquals(
        ring.constant(BigInteger.ONE.shiftLeft(63)),
        FixedPoint.encode(new double[] {1}, 0x1p63, ring));
    assertEquals(2.5, FixedPoint.decode(ring.constant(25), 10)[0]);
  }

  /** A ring of BigIntegers with the same modulus is the oracle, at sizes around every word. */
  @ParameterizedTest
  @CsvSource({"1", "4", "16"})
  void limbsAgreeWithBigIntegersAtEverySize(int slots) {
    Ring limbs = Ring.rns(32, Parameters.modulusChain(32, 30, 60, 49, 60, 20));
    Ring whole = Ring.negacyclic(32, limbs.modulus());
    var encoder = CkksEncoder.of(Rotations.of(32, 5), slots);
    Poly used = limbs.fromLongs(random.longs(32).toArray());
    for (int bits = 0; bits < 216; bits++) {
      double[] real = values(slots), imaginary = values(slots);
      double scale = Math.scalb(1.1, bits);
      Poly expected = encoder.encode(real, imaginary, scale, whole);
      encoder.encode(real, imaginary, scale, used);
      assertArrayEquals(expected.toBigIntegers(), used.toBigIntegers());
      // A scale of 1 makes the decoder's first guess of the size wrong.
      assertArrayEquals(
          encoder.decode(expected, 1), encoder.decode(used, 1, new double[slots]), scale * 0x1p-48);
    }
  }

  @Test
  void decodingKeepsTheSignAtBothEndsOfAnyModulus() {
    var encoder = CkksEncoder.of(2);
    for (Ring ring : List.of(ring(2), Ring.rns(2, 97, 64), Ring.negacyclic(2, 97))) {
      BigInteger half = ring.modulus().shiftRight(1);
      Poly ends = ring.fromBigIntegers(half, half.add(BigInteger.ONE));
      double[][] slot = new double[2][1];
      encoder.decode(ends, half.doubleValue(), slot[0], slot[1]);
      assertEquals(1, slot[0][0], 1e-15);
      assertEquals(-1, slot[1][0], 1e-3);
    }
  }

  @Test
  void integersPastADoubleDecodeIfTheScaleBringsThemBack() {
    int[] sizes = new int[20];
    Arrays.fill(sizes, 60);
    Poly huge = Ring.rns(2, Parameters.modulusChain(2, sizes)).constant(BigInteger.TWO.pow(1100));
    assertEquals(0x1p100, CkksEncoder.of(2).decode(huge, 0x1p1000)[0]);
    assertRefused(() -> CkksEncoder.of(2).decode(huge, 1), "range of a double");
  }

  @Test
  void aRefusedCallLeavesOutAsItWas() {
    var encoder = CkksEncoder.of(4);
    Poly out = Ring.negacyclic(4, 97).fromLongs(1, 2, 3, 4);
    assertRefused(() -> encoder.encode(new double[] {49, 49}, 1, out), "do not fit");
    assertRefused(() -> encoder.encode(new double[] {1e300}, 1e300, out), "range of a double");
    assertRefused(() -> encoder.encode(new double[2], new double[1], 1, out), "equally many");
    assertRefused(() -> encoder.decode(out, 1, new double[3]), "2 slots");
    assertArrayEquals(new long[] {1, 2, 3, 4}, out.toLongs());
  }
}
