package org.polyring.bench.worker;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.examples.ConvNet;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * The network with squares as an expert writes it on {@code schemes}: sparse slots, no guard prime, a
 * diagonal for each row, and each key at the level of its use.
 */
final class HandPlannedNetwork {
  private static final int SLOTS = 1024;

  /** A wide matrix on a vector that repeats, with the rotations that gather each row. */
  private record Layer(CkksMatrix matrix, List<Integer> folds) {
    static Layer of(CkksParameters parameters, double[][] weights, int height, int width) {
      double[][] diagonals = new double[height][width];
      for (int row = 0; row < weights.length; row++) {
        for (int column = 0; column < weights[row].length; column++) {
          int step = Math.floorMod(column - row, height);
          diagonals[step][Math.floorMod(column - step, width)] = weights[row][column];
        }
      }
      return new Layer(
          CkksMatrix.ofDiagonals(parameters, IntStream.range(0, height).toArray(), diagonals),
          IntStream.iterate(height, step -> step < width, step -> 2 * step)
              .boxed()
              .toList());
    }

    KeyRequest keys(int level) {
      return folds.stream()
          .map(step -> KeyRequest.rotations(step).atLevel(level - 1))
          .reduce(matrix.keyRequest().atLevel(level), KeyRequest::and);
    }

    CkksCiphertext apply(CkksEvaluator on, CkksCiphertext x) {
      CkksCiphertext y = on.multiply(matrix, x);
      for (int step : folds) {
        y = on.add(y, on.rotate(y, step));
      }
      return y;
    }
  }

  private HandPlannedNetwork() {}

  static Job job(ConvNet net, double[] image) {
    CkksParameters parameters = CkksParameters.builder()
        .slots(SLOTS)
        .depth(5)
        .scaleBits(40)
        .guardPrime(false)
        .build();
    Layer convolution = Layer.of(parameters, net.convolution, 256, SLOTS);
    Layer hidden = Layer.of(parameters, net.hidden, 64, 256);
    Layer last = Layer.of(parameters, net.last, 16, 64);
    Ckks ckks = Ckks.of(parameters);
    SecretKey secret = ckks.newSecretKey();
    CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(KeyRequest.multiplication()
        .atLevel(4)
        .and(convolution.keys(5))
        .and(hidden.keys(3))
        .and(last.keys(1))));
    CkksCiphertext x = ckks.encrypt(Arrays.copyOf(image, SLOTS), 0, 1, secret);
    return Job.of(
        () -> {
          CkksCiphertext features = convolution.apply(on, x);
          CkksCiphertext middle = hidden.apply(on, on.multiply(features, features));
          return last.apply(on, on.multiply(middle, middle));
        },
        y -> Job.reals(Arrays.copyOf(ckks.decrypt(on.assume(y, -256, 256), secret), 10)));
  }
}
