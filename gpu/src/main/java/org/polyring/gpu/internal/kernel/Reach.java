package org.polyring.gpu.internal.kernel;

/**
 * The stages of the transform that one pass over memory does. A polynomial that is larger than a {@link
 * Tile} is seen as a matrix of up to 256 rows.
 */
public enum Reach {
  /** Those that run down its columns: the first going forward. */
  COLUMNS,
  /** Those along its rows, which for a small polynomial are all. */
  ROWS,
  /** None: only the source and the sink do work. */
  NONE;

  private static final int TWO_ROUNDS = 2 * Tile.REGISTER_BITS;

  /** The stages that come before those of the rows, which may be none. */
  public static Reach beforeRows(int logDegree) {
    return columnStages(logDegree) == 0 ? NONE : COLUMNS;
  }

  /** At N = 65536, each pass is then two rounds with one exchange between them. */
  static int columnStages(int logDegree) {
    return logDegree <= Tile.MAX_BITS ? 0 : Math.min(TWO_ROUNDS, logDegree - TWO_ROUNDS);
  }
}
