package org.polyring.examples;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/**
 * A network with made-up weights, for images of 28 × 28: four kernels of 7 × 7 at stride 3, and then dense
 * layers from 256 values to 64, and to 10.
 */
public final class ConvNet {
  /** The values of an image. */
  public static final int PIXELS = 784;

  private static final int SIDE = 28;
  private static final int KERNEL = 7;
  private static final int STRIDE = 3;
  private static final int POSITIONS = 8;

  /** The convolution as a matrix, with a row for each kernel and position. */
  public final double[][] convolution = new double[4 * POSITIONS * POSITIONS][PIXELS];

  public final double[][] hidden;
  public final double[][] last;

  public ConvNet() {
    var random = new Random(1);
    double[][] kernels = weights(random, 4, KERNEL * KERNEL);
    for (int row = 0; row < convolution.length; row++) {
      int top = row / POSITIONS % POSITIONS * STRIDE, left = row % POSITIONS * STRIDE;
      double[] kernel = kernels[row / (POSITIONS * POSITIONS)];
      for (int k = 0; k < kernel.length; k++) {
        convolution[row][(top + k / KERNEL) * SIDE + left + k % KERNEL] = kernel[k];
      }
    }
    hidden = weights(random, 64, convolution.length);
    last = weights(random, 10, hidden.length);
  }

  private static double[][] weights(Random random, int rows, int columns) {
    double bound = Math.sqrt(3.0 / columns);
    return Stream.generate(() -> random.doubles(columns, -bound, bound).toArray())
        .limit(rows)
        .toArray(double[][]::new);
  }

  /** A ring on black, with values from 0 to 1. */
  public static double[] image() {
    double[] image = new double[PIXELS];
    Arrays.setAll(
        image,
        i -> Math.max(
            0, 1 - Math.abs(Math.hypot(i % SIDE - 13.5, Math.floorDiv(i, SIDE) - 13.5) - 9) / 3));
    return image;
  }

  /** The ten scores in the clear, with an activation after the first two layers. */
  public double[] scores(double[] image, DoubleUnaryOperator activation) {
    return layer(last, layer(hidden, layer(convolution, image, activation), activation), x -> x);
  }

  private static double[] layer(double[][] weights, double[] x, DoubleUnaryOperator activation) {
    return Arrays.stream(weights)
        .mapToDouble(row -> Network.dot(row, x))
        .map(activation)
        .toArray();
  }
}
