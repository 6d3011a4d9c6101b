package org.polyring.schemes.ckks;

import java.util.Arrays;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.plain.Matrices;

/**
 * A matrix in the clear, for {@link CkksEvaluator#multiply(CkksMatrix, CkksCiphertext)}.
 *
 * <p>It is encoded where it is used, and keeps its last form, so make it once. A diagonal that
 * repeats with period n then takes 2n words a limb, whatever the degree. Immutable and thread-safe.
 *
 * <p>A product takes baby steps and giant steps (Halevi and Shoup, 2018), with double hoisting
 * (Bossuat, Mouchet, Troncoso-Pastoriza and Hubaux, 2021). The baby steps share one decomposition,
 * the sums stay modulo QP, and one division ends the product. The giant steps follow Horner's rule,
 * and so share a key.
 */
public interface CkksMatrix {
  /**
   * The matrix with these rows. It reads as many slots as it has columns, writes as many as it has
   * rows, and leaves zero in the others.
   *
   * <p>It is much smaller and quicker if the parameters have no more slots than it needs. Otherwise
   * see {@link #periodic}.
   *
   * <p>With more slots, an n by n matrix has 2n - 1 diagonals in place of n, and each is as long as
   * the slots. Here n is rounded up to a power of two.
   */
  static CkksMatrix of(CkksParameters parameters, double[][] rows) {
    return DefaultCkksMatrix.dense(parameters, rows, false);
  }

  /**
   * The matrix with these rows, for a vector that repeats over all slots. The period is the least
   * power of two that holds a row and a column, and the product repeats alike. By this call you vouch that the vector repeats; one that leaves slots unused is refused.
   */
  static CkksMatrix periodic(CkksParameters parameters, double[][] rows) {
    return DefaultCkksMatrix.dense(parameters, rows, true);
  }

  /**
   * The map from x to the sum over k of {@code diagonals[k]} times x rotated left by {@code
   * steps[k]}. A diagonal's length is a power of two; one shorter than the slots repeats.
   */
  static CkksMatrix ofDiagonals(CkksParameters parameters, int[] steps, double[][] diagonals) {
    double[][] zeros =
        Arrays.stream(diagonals).map(real -> new double[real.length]).toArray(double[][]::new);
    return ofDiagonals(parameters, steps, diagonals, zeros);
  }

  /** As {@link #ofDiagonals(CkksParameters, int[], double[][])}, with complex entries. */
  static CkksMatrix ofDiagonals(
      CkksParameters parameters, int[] steps, double[][] real, double[][] imaginary) {
    return DefaultCkksMatrix.sparse(parameters, steps, real, imaginary);
  }

  /** The keys for any matrix of this shape from {@link #of}, for one who does not know its entries. */
  static KeyRequest keyRequest(CkksParameters parameters, int rows, int columns) {
    return KeyRequest.rotations(
        Matrices.plan(rows, columns, parameters.slotCount()).rotations());
  }

  /** The parameters. */
  CkksParameters parameters();

  /** The rotation keys that a product needs. They depend on the shape, not on the entries. */
  KeyRequest keyRequest();

  /** The steps of those keys. */
  int[] rotations();
}
