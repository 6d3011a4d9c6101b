package org.polyring.examples;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A made-up neural network: two square layers, each followed by a sigmoid. */
record Network(List<double[][]> layers) {
  /** The inputs of the sigmoids stay within this: it is nine of their standard deviations. */
  static final double REACH = 3;

  static Network of(int width) {
    var random = new Random(2024);
    double bound = 1 / Math.sqrt(width);
    return new Network(Stream.generate(
            () -> Stream.generate(() -> random.doubles(width, -bound, bound).toArray())
                .limit(width)
                .toArray(double[][]::new))
        .limit(2)
        .toList());
  }

  static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }

  static double dot(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
  }

  /** The output, computed in the clear. */
  double[] apply(double[] input) {
    double[] values = input;
    for (double[][] weights : layers) {
      double[] x = values;
      values = Arrays.stream(weights).mapToDouble(row -> sigmoid(dot(row, x))).toArray();
    }
    return values;
  }
}
