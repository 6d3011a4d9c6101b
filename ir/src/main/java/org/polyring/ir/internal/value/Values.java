package org.polyring.ir.internal.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.internal.Limits;
import org.polyring.ir.internal.model.Cells;

/**
 * The values of a running program: {@link Cells} for scalars and tensors, whatever a {@link Space}
 * uses for polynomials, a {@link Memory}, or the record below.
 */
public final class Values {
  /** Sharing lets a short loop double a data value, which would take for ever to hand out. */
  private static final int MAX_CONSTRUCTORS = 1 << 20;

  private Values() {}

  /**
   * A value of a named data type.
   *
   * @param depth how deeply constructors nest in it
   * @param count how many constructors it has in all
   */
  public record Variant(int tag, List<Object> fields, int depth, long count) {
    public static Variant of(int tag, List<Object> fields) {
      int depth = 1;
      long count = 1;
      for (Object field : fields) {
        if (field instanceof Variant inner) {
          depth = Math.max(depth, inner.depth + 1);
          count += inner.count;
        }
      }
      if (depth > Limits.MAX_NESTING || count > MAX_CONSTRUCTORS) {
        throw new IllegalArgumentException(
            "the data value is past the limit of %s levels or %s constructors"
                .formatted(Limits.MAX_NESTING, MAX_CONSTRUCTORS));
      }
      return new Variant(tag, fields, depth, count);
    }
  }

  /** Zeroes the storage that a value owns. */
  public static void wipe(@Nullable Object value) {
    if (value instanceof Poly poly) {
      poly.wipe();
    } else if (value instanceof NttPoly poly) {
      poly.wipe();
    } else if (value instanceof Cells cells) {
      cells.wipe();
    } else if (value instanceof Memory memory) {
      memory.cells().wipe();
    } else if (value instanceof long[] words) {
      Arrays.fill(words, 0);
    } else if (value instanceof double[] reals) {
      Arrays.fill(reals, 0);
    } else if (value instanceof Object[] several) {
      for (Object one : several) {
        wipe(one);
      }
    }
  }
}
