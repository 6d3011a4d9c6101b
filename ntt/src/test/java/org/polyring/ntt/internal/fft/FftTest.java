package org.polyring.ntt.internal.fft;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A plan from {@link Fft#of} runs on this JVM's backend, and the scalar loops are its reference. */
class FftTest {
  private final SplittableRandom random = new SplittableRandom(1);

  /** Transforms real and imaginary halves, and orders the values by their exponent. */
  private static double[] values(Fft fft, Loops loops, double[] coefficients) {
    int n = fft.points();
    double[] in = new double[2 * n], out = new double[2 * n], sorted = new double[2 * n];
    for (int p = 0; p < n; p++) {
      in[fft.real(p)] = coefficients[p];
      in[fft.imaginary(p)] = coefficients[n + p];
    }
    fft.transform(loops, true, in, new double[2 * n], out);
    for (int p = 0; p < n; p++) {
      sorted[fft.exponent(p) / 4] = out[fft.real(p)];
      sorted[n + fft.exponent(p) / 4] = out[fft.imaginary(p)];
    }
    return sorted;
  }

  private static double[] roundTrip(Fft fft, Loops loops, double[] coefficients) {
    int n = fft.points();
    double[] a = new double[2 * n], b = new double[2 * n], back = new double[2 * n];
    for (int p = 0; p < n; p++) {
      a[fft.real(p)] = coefficients[p];
      a[fft.imaginary(p)] = coefficients[n + p];
    }
    fft.transform(loops, true, a, back, b);
    fft.transform(loops, false, b, back, a);
    Arrays.setAll(back, i -> a[i < n ? fft.real(i) : fft.imaginary(i - n)] / n);
    return back;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8, 16, 32, 64, 128, 256})
  void everyWidthEvaluatesAtTheRootsWithTheSameBits(int n) {
    double[] m = random.doubles(2L * n, -1, 1).toArray(), expected = new double[2 * n];
    for (int j = 0; j < n; j++) {
      for (int k = 0; k < 2 * n; k++) {
        double angle = Math.PI * (k * (4 * j + 1) % (4 * n)) / (2 * n);
        expected[j] += m[k] * Math.cos(angle);
        expected[n + j] += m[k] * Math.sin(angle);
      }
    }
    Fft plain = new Fft(n, 1);
    double[] values = values(plain, new ScalarLoops(1), m);
    double[] back = roundTrip(plain, new ScalarLoops(1), m);
    assertArrayEquals(expected, values, 1e-12);
    assertArrayEquals(m, back, 0x1p-49);
    for (int lanes = 2; lanes <= Math.min(8, n / 4); lanes *= 2) {
      assertArrayEquals(values, values(new Fft(n, lanes), new ScalarLoops(lanes), m));
      assertArrayEquals(back, roundTrip(new Fft(n, lanes), new ScalarLoops(lanes), m));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32, 64, 128})
  void thisBackendGivesTheScalarBits(int n) {
    Fft fft = Fft.of(n);
    Loops scalar = new ScalarLoops(fft.imaginary(0));
    double[][] a = new double[9][];
    Arrays.setAll(a, i -> random.doubles(2L * n, -1e6, 1e6).toArray());
    double[] expected = new double[2 * n], actual = new double[2 * n], work = new double[2 * n];
    fft.transform(scalar, true, a[0].clone(), work, expected);
    fft.forward(a[0].clone(), work, actual);
    assertArrayEquals(expected, actual);
    fft.transform(scalar, false, a[0].clone(), work, expected);
    assertArrayEquals(expected, fft.inverse(a[0].clone(), work));
    for (int count = 1; count <= a.length; count++) {
      double[] b = random.doubles(2L * n * count, -1, 1).toArray();
      scalar.innerProduct(Arrays.copyOf(a, count), b, expected);
      fft.innerProduct(Arrays.copyOf(a, count), b, actual);
      assertArrayEquals(expected, actual);
    }
    scalar.addTimesMonomialMinusOne(fft.monomials(), a[1], -37, expected);
    fft.addTimesMonomialMinusOne(a[1], -37, actual);
    assertArrayEquals(expected, actual);
    long[] words = random.longs(2L * n).toArray(), sums = words.clone();
    BitField digit = BitField.of(random.nextLong(), 42, 22);
    scalar.load(digit, words, expected);
    fft.load(digit, words, actual);
    assertArrayEquals(expected, actual);
    for (int bits : new int[] {64, 32}) {
      scalar.addFractions(BitField.leading(bits), words, a[0]);
      fft.addFractions(a[0], BitField.leading(bits), sums);
      assertArrayEquals(words, sums);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9})
  void anInnerProductTakesEachRowOnce(int count) {
    Fft fft = Fft.of(64);
    double[] b = random.doubles(128L * count, 1, 2).toArray(), actual = new double[128];
    for (int row = 0; row < count; row++) {
      double[][] unit = new double[count][128];
      for (int p = 0; p < 64; p++) {
        unit[row][fft.real(p)] = 1;
      }
      fft.innerProduct(unit, b, actual);
      assertArrayEquals(Arrays.copyOfRange(b, 128 * row, 128 * (row + 1)), actual);
    }
  }

  @Test
  void wordsPassToDoublesAndBack() {
    Fft fft = Fft.of(1);
    double[] point = new double[2];
    fft.load(BitField.of(0x80, 4, 4), new long[] {0x130, 0xe0}, point);
    assertArrayEquals(new double[] {3, -2}, point);
    long[] words = {1, 2};
    fft.addFractions(new double[] {7.25, -3.125}, BitField.leading(8), words);
    assertArrayEquals(new long[] {65, 226}, words);
    fft.addFractions(new double[] {0x1p40 + 0.5, -0.25}, BitField.leading(64), words);
    assertArrayEquals(new long[] {Long.MIN_VALUE + 65, 226 - (1L << 62)}, words);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 63, 64, 100, 200, -1})
  void monomialsAreTheirTransforms(int k) {
    Fft fft = Fft.of(64);
    double[] in = new double[128], expected = new double[128];
    int power = k & 127;
    in[power < 64 ? fft.real(power) : fft.imaginary(power - 64)] = (k & 128) == 0 ? 1 : -1;
    in[0] -= 1;
    fft.forward(in, new double[128], expected);
    assertArrayEquals(expected, monomialMinusOne(fft, fft::addTimesMonomialMinusOne, k), 1e-15);
    assertEquals(fft, Fft.of(64));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8, 16, 32, 64, 1024})
  void everyWidthGivesAMonomialTheSameBits(int n) {
    int k = random.nextInt() | 1;
    double[] expected = new double[2 * n];
    for (int lanes = 1; lanes == 1 || lanes <= Math.min(8, n / 4); lanes *= 2) {
      Fft fft = new Fft(n, lanes);
      Loops loops = new ScalarLoops(lanes);
      double[] values = monomialMinusOne(
          fft,
          (a, power, out) -> loops.addTimesMonomialMinusOne(fft.monomials(), a, power, out),
          k);
      for (int p = 0; p < n; p++) {
        int j = fft.exponent(p) / 4;
        if (lanes == 1) {
          double angle = Math.PI * Math.floorMod(k * fft.exponent(p), 4 * n) / (2 * n);
          expected[j] = values[fft.real(p)];
          expected[n + j] = values[fft.imaginary(p)];
          assertEquals(Math.cos(angle) - 1, expected[j], 2e-15);
          assertEquals(Math.sin(angle), expected[n + j], 2e-15);
        }
        assertEquals(expected[j], values[fft.real(p)], 0);
        assertEquals(expected[n + j], values[fft.imaginary(p)], 0);
      }
    }
  }

  private interface MonomialProduct {
    void add(double[] a, int k, double[] out);
  }

  private static double[] monomialMinusOne(Fft fft, MonomialProduct product, int k) {
    double[] one = new double[2 * fft.points()], values = new double[one.length];
    for (int p = 0; p < fft.points(); p++) {
      one[fft.real(p)] = 1;
    }
    product.add(one, k, values);
    return values;
  }
}
