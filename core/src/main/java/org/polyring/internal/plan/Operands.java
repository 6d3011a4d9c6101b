package org.polyring.internal.plan;

import java.util.List;
import org.polyring.Ring;
import org.polyring.RingElement;
import org.polyring.ntt.internal.Scratch;

/**
 * The live rows of a plan's arguments, once their ring is checked. A list of polynomials becomes one
 * table, in which limb j of entry i is row {@code i * limbCount + j}.
 */
public final class Operands {
  private Operands() {}

  public static long[][] rows(RingElement x, Ring ring, String what, Scratch scratch) {
    return put(x, ring, what, scratch.table(ring.limbCount()), 0);
  }

  /** The cast stops a list that an unchecked caller filled with the other form. */
  public static <T extends RingElement> long[][] rows(
      List<T> list, Class<T> form, Ring ring, String what, Scratch scratch) {
    long[][] table = scratch.table(list.size() * ring.limbCount());
    for (int i = 0; i < list.size(); i++) {
      put(form.cast(list.get(i)), ring, what, table, i);
    }
    return table;
  }

  private static long[][] put(RingElement x, Ring ring, String what, long[][] table, int entry) {
    ring.require(x.ring(), what);
    for (int j = 0; j < ring.limbCount(); j++) {
      table[entry * ring.limbCount() + j] = x.array(j);
    }
    return table;
  }

  /** The table of results, of which none may overwrite another. */
  public static <T extends RingElement> long[][] outputs(
      List<T> out, Class<T> form, Ring ring, Scratch scratch) {
    long[][] table = rows(out, form, ring, "an entry of out", scratch);
    int limbs = ring.limbCount();
    for (int row = limbs; row < table.length; row++) {
      for (int earlier = row % limbs; earlier < row; earlier += limbs) {
        if (table[row] == table[earlier]) {
          throw new IllegalArgumentException(
              "entries %d and %d of out share storage; make each with its own call of zero"
                  .formatted(earlier / limbs, row / limbs));
        }
      }
    }
    return table;
  }

  /** A view of {@code count} rows of a table, starting at {@code from}. */
  public static long[][] slice(long[][] table, int from, int count, Scratch scratch) {
    long[][] view = scratch.table(count);
    System.arraycopy(table, from, view, 0, count);
    return view;
  }

  /** A view of the same run of limbs from each entry of a table whose entries have this width. */
  public static long[][] limbs(long[][] table, int width, int from, int count, Scratch scratch) {
    long[][] view = scratch.table(table.length / width * count);
    for (int entry = 0; entry < table.length / width; entry++) {
      System.arraycopy(table, entry * width + from, view, entry * count, count);
    }
    return view;
  }
}
