package org.polyring;

import java.util.Arrays;

/** What both forms of polynomial do with their tables of rows. */
final class Rows {
  private Rows() {}

  /** The rows of a value of one ring that belong to a sub-basis, in its order. */
  static <T> T[] select(T[] rows, Ring ring, Ring subBasis) {
    T[] selected = Arrays.copyOf(rows, subBasis.limbCount());
    Arrays.setAll(selected, i -> rows[ring.indexOfLimb(subBasis, i)]);
    return selected;
  }

  static <T> T[] join(T[] first, T[] second) {
    T[] all = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, all, first.length, second.length);
    return all;
  }

  /** Whether two values of one ring share a limb's storage. */
  static boolean overlap(Object[] a, Object[] b) {
    for (int i = 0; i < a.length; i++) {
      if (a[i] == b[i]) {
        return true;
      }
    }
    return false;
  }

  static long[][] copy(long[][] rows) {
    return Arrays.stream(rows).map(long[]::clone).toArray(long[][]::new);
  }

  /** Compares rows of words without stopping at the first difference. */
  static boolean equal(Object[] a, Object[] b) {
    if (!(a instanceof long[][] left && b instanceof long[][] right)
        || left[0].length != right[0].length) {
      return Arrays.deepEquals(a, b);
    }
    long difference = 0;
    for (int i = 0; i < left.length; i++) {
      for (int j = 0; j < left[i].length; j++) {
        difference |= left[i][j] ^ right[i][j];
      }
    }
    return difference == 0;
  }
}
