package org.polyring.circuits;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.polyring.schemes.Range;

/**
 * Traces random steps, and takes each in the clear too. Most inputs lie at the ends of their ranges, and each
 * gap and assumption is the tightest that the values keep.
 */
final class RandomCircuit {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Both(Values traced, double[] clear) {
    double at(int i) {
      return clear[clear.length == 1 ? 0 : i];
    }

    Range range() {
      return traced.range();
    }

    double width() {
      return range().high() - range().low();
    }

    DoubleStream stream() {
      return Arrays.stream(clear);
    }

    Both map(Values result, DoubleUnaryOperator f) {
      return new Both(result, stream().map(f).toArray());
    }

    Both with(Both other, Values result, DoubleBinaryOperator f) {
      return new Both(
          result,
          IntStream.range(0, result.length())
              .mapToDouble(i -> f.applyAsDouble(at(i), other.at(i)))
              .toArray());
    }
  }

  private static final int[] LENGTHS = {2, 3, 5, 8, 13, 31, 32, 33, 64, 70, 150};

  final List<double[]> inputs = new ArrayList<>();
  final List<double[]> expected = new ArrayList<>();
  final List<Double> allowed = new ArrayList<>();

  private final Random random;
  private final List<Both> pool = new ArrayList<>();

  RandomCircuit(long seed) {
    random = new Random(seed * 0x9e3779b97f4a7c15L);
  }

  void trace(Circuit.Builder c) {
    int length = length();
    for (int i = random.nextInt(3); i >= 0; i--) {
      pool.add(input(c, random.nextInt(5) == 0 ? 1 : length));
    }
    for (int i = 1 + random.nextInt(6); i > 0; i--) {
      pool.add(step(random.nextInt(4) == 0 ? any() : pool.get(pool.size() - 1)));
    }
    output(c, pool.get(pool.size() - 1));
    if (random.nextBoolean()) {
      output(c, any());
    }
  }

  private void output(Circuit.Builder c, Both x) {
    double size = x.width() + 0x1p-20 * x.range().magnitude();
    double error = Math.scalb(size == 0 ? 1 : size, -3 - random.nextInt(11));
    c.output(x.traced, error);
    expected.add(x.clear);
    allowed.add(error);
  }

  private int length() {
    return LENGTHS[random.nextInt(LENGTHS.length)];
  }

  private Both any() {
    return pool.get(random.nextInt(pool.size()));
  }

  private double number() {
    return random.nextInt(3) == 0 ? random.nextInt(7) - 3 : random.nextGaussian() * 3;
  }

  private double[] numbers(int length) {
    return DoubleStream.generate(this::number).limit(length).toArray();
  }

  private Both input(Circuit.Builder c, int length) {
    double width = Math.pow(10, random.nextInt(9) - 3);
    double low = width * new double[] {0, -0.5, -1, -0.1, 0.3, 1000}[random.nextInt(6)];
    double high = low + width;
    int kind = random.nextInt(6);
    double[] values = DoubleStream.generate(() -> switch (kind < 2 ? kind : random.nextInt(3)) {
          case 0 -> low;
          case 1 -> high;
          default -> low + width * random.nextDouble();
        })
        .limit(length)
        .toArray();
    inputs.add(values);
    return new Both(c.input(length, low, high), values);
  }

  private Both step(Both x) {
    Values v = x.traced;
    Both other = any();
    Both y = other.clear.length == 1 || x.clear.length == 1 || other.clear.length == x.clear.length
        ? other
        : x;
    double c = number(), mean = x.stream().average().orElseThrow();
    var array = new Both(v, numbers(x.clear.length == 1 ? length() : x.clear.length));
    return switch (random.nextInt(23)) {
      case 0 -> x.with(y, v.add(y.traced), Double::sum);
      case 1 -> x.with(y, v.subtract(y.traced), (a, b) -> a - b);
      case 2, 3 -> x.with(y, v.multiply(y.traced), (a, b) -> a * b);
      case 4 -> x.map(v.multiply(c).add(x.width()), a -> a * c + x.width());
      case 5 -> x.with(array, v.multiply(array.clear), (a, b) -> a * b);
      case 6 -> x.with(array, v.subtract(array.clear), (a, b) -> a - b);
      case 7 -> single(v.sum(), x.stream().sum());
      case 8 -> x.map(v.subtract(v.mean()), a -> a - mean);
      case 9 ->
        single(v.variance(), x.stream().map(a -> (a - mean) * (a - mean)).sum() / x.clear.length);
      case 10 ->
        single(
            v.dot(array.clear),
            x.with(array, v.multiply(array.clear), (a, b) -> a * b).stream().sum());
      case 11, 12 -> times(x);
      case 13, 14 -> compare(x);
      case 15 ->
        random.nextBoolean()
            ? single(v.max(), x.stream().max().orElseThrow())
            : single(v.min(), x.stream().min().orElseThrow());
      case 16 ->
        random.nextBoolean()
            ? x.with(y, v.max(y.traced), Math::max)
            : x.with(y, v.min(y.traced), Math::min);
      case 17 -> argmax(x);
      case 18 -> near(x).map(near(x).traced.relu(), a -> Math.max(a, 0));
      case 19 -> near(x).map(near(x).traced.abs(), Math::abs);
      case 20, 21 -> smooth(x);
      default -> assume(x);
    };
  }

  private static Both single(Values traced, double value) {
    return new Both(traced, new double[] {value});
  }

  /** Shifted so that its first value is just beside the kink. */
  private static Both near(Both x) {
    double shift = x.clear[0] + x.width() / 2000;
    return x.map(x.traced.subtract(shift), a -> a - shift);
  }

  /** Dense, banded or nearly empty. */
  private Both times(Both x) {
    double[][] matrix = new double[random.nextInt(6) == 0 ? 1 : length()][x.clear.length];
    int kind = random.nextInt(3);
    double[] product = new double[matrix.length];
    for (int i = 0; i < matrix.length; i++) {
      for (int j = 0; j < x.clear.length; j++) {
        if (kind == 0 || (kind == 1 ? Math.abs(i - j) <= 2 : random.nextInt(40) == 0)) {
          matrix[i][j] = number();
          product[i] += matrix[i][j] * x.clear[j];
        }
      }
    }
    return new Both(x.traced.times(matrix), product);
  }

  private Both compare(Both x) {
    double threshold = x.clear[0] + x.width() * Math.scalb(number(), -3 - random.nextInt(7));
    double gap = x.stream().map(a -> Math.abs(a - threshold)).min().orElseThrow();
    if (gap <= 0x1p-14 * x.width() + 0x1p-24 * x.range().magnitude()) {
      return x;
    }
    return random.nextBoolean()
        ? x.map(x.traced.greaterThan(threshold, gap), a -> a > threshold ? 1 : 0)
        : x.map(x.traced.lessThan(threshold, gap), a -> a < threshold ? 1 : 0);
  }

  private Both argmax(Both tied) {
    double[] nudges = new double[tied.clear.length];
    nudges[random.nextInt(nudges.length)] = tied.width() / 100;
    Both x = tied.with(new Both(tied.traced, nudges), tied.traced.add(nudges), Double::sum);
    double[] sorted = x.stream().sorted().toArray();
    double best = sorted[sorted.length - 1],
        gap = sorted.length == 1 ? 1 : best - sorted[sorted.length - 2];
    return gap <= 0x1p-12 * x.width() + 0x1p-24 * x.range().magnitude()
        ? x
        : x.map(x.traced.argmax(gap), a -> a == best ? 1 : 0);
  }

  private Both smooth(Both x) {
    if (x.width() <= 0x1p-24 * x.range().magnitude()) {
      return x;
    }
    double shift = x.width() * Math.scalb(1.0, -random.nextInt(7)) - x.range().low();
    Both positive = x.map(x.traced.add(shift), a -> a + shift);
    double pace = 6 / x.width();
    DoubleUnaryOperator wave = a -> Math.sin(pace * a);
    return switch (random.nextInt(3)) {
      case 0 -> positive.map(positive.traced.inverse(), a -> 1 / a);
      case 1 -> positive.map(positive.traced.sqrt(), Math::sqrt);
      default -> x.map(x.traced.apply(wave), wave);
    };
  }

  private Both assume(Both x) {
    double slack =
        Math.scalb(x.width(), -4 - random.nextInt(6)) + 0x1p-40 * x.range().magnitude();
    double low = x.stream().min().orElseThrow(), high = x.stream().max().orElseThrow();
    return new Both(x.traced.assume(low - slack, high + 0x1p-40 * x.range().magnitude()), x.clear);
  }
}
