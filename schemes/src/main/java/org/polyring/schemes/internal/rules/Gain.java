package org.polyring.schemes.internal.rules;

/**
 * What the rules know of a matrix in the clear. Its sizes are rounded up to powers of two.
 *
 * @param rowSum the largest sum of the entries' absolute values in a row
 * @param noiseBits by how much it enlarges the error
 */
public record Gain(
    double rowSum, double noiseBits, boolean real, Extent extent, int diagonals, int giantSteps) {
  /**
   * The slots that a matrix acts on, in each row of slots.
   *
   * @param read how many it reads, from the first on
   * @param written how many it writes
   * @param periodic whether it takes its operand to repeat
   */
  public record Extent(int read, int written, boolean periodic) {
    /** All of a row of this length. */
    public static Extent whole(int row, boolean periodic) {
      return new Extent(row, row, periodic);
    }
  }

  public Gain {
    rowSum = Intervals.coarse(rowSum);
    noiseBits = Math.ceil(noiseBits);
  }
}
