package org.polyring.ntt.internal.transform;

/** One way to compute butterflies: a number representation and the passes that work on it. */
interface Butterflies {
  /** The pass for a step, at a span, that the {@link Shape} calls for. */
  Pass pass(Step step, int stageSpan);

  Shape shape();

  /** How the two operands of a product meet. */
  enum Ending {
    /** One stage early, in {@link Step#BASE_CASE}. It needs no twiddles for the last stage. */
    BASE_CASE,
    /** In {@link Step#POINTWISE}, as residues. */
    RESIDUES,
    /** In {@link Step#POINTWISE}, unreduced. The last stage makes up for a division by 2^64. */
    MONTGOMERY
  }

  /**
   * What a schedule needs to know of them.
   *
   * @param lanes numbers per vector; 1 for scalar code
   * @param radix 4 if there are passes of two stages, otherwise 2
   * @param ending how a product multiplies
   */
  record Shape(int lanes, int radix, Ending ending) {
    /** Whether the flat passes stand between the whole-vector stages and the lane stages. */
    boolean flat() {
      return radix == 4 && lanes > 2;
    }

    /** The largest span that the lane passes handle. */
    int laneSpan() {
      return flat() ? lanes : 2 * lanes;
    }
  }
}
