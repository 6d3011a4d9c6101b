package org.polyring.ir.internal.model;

import java.util.ArrayList;
import java.util.List;

/**
 * The layout of a memref that may be a view into another.
 *
 * @param strides how far apart the elements of each axis lie; any may be {@link #DYNAMIC}
 * @param offset where the first element lies, or {@link #DYNAMIC}
 */
public record Strided(List<Long> strides, long offset) {
  /** MLIR's mark for a number that is known only at run time. */
  public static final long DYNAMIC = Long.MIN_VALUE;

  /** Returns the default layout of a shape, in which -1 is an unknown extent. */
  public static Strided rowMajor(List<Integer> shape) {
    var strides = new ArrayList<Long>();
    long stride = 1;
    for (int axis = shape.size() - 1; axis >= 0; axis--) {
      strides.add(0, stride);
      stride = product(stride, shape.get(axis) < 0 ? DYNAMIC : shape.get(axis));
    }
    return new Strided(strides, 0);
  }

  /** Returns the layout of a window, given its offset and its stride on each axis. */
  public Strided window(List<Long> offsets, List<Long> steps) {
    var scaled = new ArrayList<Long>();
    long first = offset;
    for (int axis = 0; axis < strides.size(); axis++) {
      long skipped = product(offsets.get(axis), strides.get(axis));
      first = first == DYNAMIC || skipped == DYNAMIC ? DYNAMIC : first + skipped;
      scaled.add(product(strides.get(axis), steps.get(axis)));
    }
    return new Strided(scaled, first);
  }

  private static long product(long a, long b) {
    return a == 0 || b == 0 ? 0 : a == DYNAMIC || b == DYNAMIC ? DYNAMIC : a * b;
  }

  @Override
  public String toString() {
    return "strided<%s%s>"
        .formatted(
            strides.stream().map(Strided::spell).toList(),
            offset == 0 ? "" : ", offset: " + spell(offset));
  }

  private static String spell(long number) {
    return number == DYNAMIC ? "?" : Long.toString(number);
  }
}
