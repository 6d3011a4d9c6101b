package org.polyring.seal;

import java.util.Arrays;
import java.util.List;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerScheme;

/** What the server computes, in any scheme. {@code client.js} has each result in the clear. */
record Programs<C extends Ciphertext>(Evaluator<C, ?> on, PublicKey key, C x, C y, C few) {
  private static final long[][] DIAGONALS = {{2}, {1, -1, 3, 0}};
  private static final int[] STEPS = {0, 3};

  C run(String name) {
    return switch (name) {
      case "x" -> x;
      case "y" -> y;
      case "short" -> few;
      case "square" -> plus(on.multiply(x, x), 1);
      case "deep" -> on.add(on.multiply(on.multiply(x, y), x), y);
      case "plain" -> on.add(on.multiply(x, plain(10, 20, 30, 40)), plain(1, 2));
      case "left" -> on.rotate(x, 1);
      case "right" -> on.rotate(x, -2);
      case "composed" -> on.rotate(x, 43);
      case "hoisted" -> difference(on.rotate(x, new int[] {3, -11}));
      case "conjugate" -> on.conjugate(x);
      case "rotatedProduct" -> on.multiply(on.multiply(on.rotate(x, 3), on.rotate(y, -1)), x);
      case "shifted" -> plus(on.rotate(few, -3), 5);
      case "matrix" -> times(matrix(), false);
      case "diagonals" -> times(DIAGONALS, true);
      case "total" -> on.sumSlots(few);
      case "centred" -> on.subtract(few, on.sumSlots(few));
      case "levels" -> on.add(few, on.multiply(x, y));
      case "unrelinearized" -> on.steps().multiply(x, y, on.steps().newCiphertext());
      case "rerandomized" -> on.rerandomize(x, key);
      default -> throw new AssertionError(name);
    };
  }

  private C difference(List<C> terms) {
    return on.subtract(terms.get(0), terms.get(1));
  }

  private static long[][] matrix() {
    long[][] rows = new long[5][6];
    for (int r = 0; r < rows.length; r++) {
      for (int c = 0; c < rows[r].length; c++) {
        rows[r][c] = (3L * r + (long) c * c) % 7 - 3;
      }
    }
    return rows;
  }

  private Plaintext plain(double... values) {
    return encode(on.parameters().scheme(), values);
  }

  static Plaintext encode(Scheme<?, ?> scheme, double[] values) {
    return scheme instanceof Ckks ckks
        ? ckks.encode(values)
        : ((IntegerScheme<?>) scheme)
            .encode(Arrays.stream(values).mapToLong(Math::round).toArray());
  }

  static double[] doubles(Object values) {
    return values instanceof long[] whole
        ? Arrays.stream(whole).asDoubleStream().toArray()
        : (double[]) values;
  }

  @SuppressWarnings("unchecked") // An evaluator gives what it takes.
  private C plus(C a, int c) {
    return (C)
        (on instanceof CkksEvaluator ckks
            ? ckks.add((CkksCiphertext) a, c)
            : integers().add((IntegerCiphertext) a, c));
  }

  @SuppressWarnings("unchecked")
  private C times(long[][] entries, boolean diagonals) {
    if (on instanceof CkksEvaluator ckks) {
      double[][] reals = Arrays.stream(entries).map(Programs::doubles).toArray(double[][]::new);
      return (C) ckks.multiply(
          diagonals
              ? CkksMatrix.ofDiagonals(ckks.parameters(), STEPS, reals)
              : CkksMatrix.of(ckks.parameters(), reals),
          (CkksCiphertext) x);
    }
    var parameters = integers().parameters();
    return (C) integers()
        .multiply(
            diagonals
                ? IntegerMatrix.ofDiagonals(parameters, STEPS, entries)
                : IntegerMatrix.of(parameters, entries),
            (IntegerCiphertext) x);
  }

  @SuppressWarnings("unchecked")
  private IntegerEvaluator<IntegerCiphertext> integers() {
    return (IntegerEvaluator<IntegerCiphertext>) on;
  }
}
