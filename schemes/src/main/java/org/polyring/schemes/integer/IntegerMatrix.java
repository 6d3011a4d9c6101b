package org.polyring.schemes.integer;

import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.internal.plain.Matrices;

/**
 * A matrix modulo t in the clear, for BGV and BFV. Their slots are two rows, which rotate apart, and
 * a matrix acts on each row alike.
 *
 * <p>It is encoded where it is used, and keeps its last form, so make it once. A diagonal that
 * repeats with period n then takes 2n words a limb, whatever the degree. Immutable and thread-safe.
 */
public interface IntegerMatrix {
  /**
   * The matrix with these rows. In each row of slots it reads as many as it has columns, writes as
   * many as it has rows, and leaves zero in the others. For a small matrix, {@link #periodic} takes
   * far less time and memory.
   */
  static IntegerMatrix of(IntegerParameters parameters, long[][] rows) {
    return DefaultIntegerMatrix.dense(parameters, rows, false);
  }

  /**
   * The matrix with these rows, for a vector that repeats over a whole row of slots. The period is
   * the least power of two that holds a row and a column, and the product repeats alike. By this call you vouch that the vector repeats; one that leaves slots unused is refused.
   */
  static IntegerMatrix periodic(IntegerParameters parameters, long[][] rows) {
    return DefaultIntegerMatrix.dense(parameters, rows, true);
  }

  /**
   * The map from x to the sum over k of {@code diagonals[k]} times x rotated left by {@code
   * steps[k]}. A diagonal's length is a power of two; one shorter than a row of slots repeats.
   */
  static IntegerMatrix ofDiagonals(IntegerParameters parameters, int[] steps, long[][] diagonals) {
    return DefaultIntegerMatrix.sparse(parameters, steps, diagonals);
  }

  /** The keys for any matrix of this shape from {@link #of}, for one who does not know its entries. */
  static KeyRequest keyRequest(IntegerParameters parameters, int rows, int columns) {
    return KeyRequest.rotations(
        Matrices.plan(rows, columns, parameters.rowLength()).rotations());
  }

  /** The parameters. */
  IntegerParameters parameters();

  /** The rotation keys that a product needs. They depend on the shape, not on the entries. */
  KeyRequest keyRequest();
}
