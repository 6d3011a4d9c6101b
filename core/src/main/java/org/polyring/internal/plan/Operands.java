package org.polyring.internal.plan;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.internal.Scratch;

/**
 * The live rows of a plan's arguments, once their ring is checked. A list of polynomials becomes one
 * table, in which limb j of entry i is row {@code i * limbCount + j}.
 */
public final class Operands {
  private Operands() {}

  public static long[][] rows(Poly poly, Ring ring, String what, Scratch scratch) {
    return put(poly, ring, what, scratch.table(ring.limbCount()), 0);
  }

  public static long[][] rows(NttPoly poly, Ring ring, String what, Scratch scratch) {
    return put(poly, ring, what, scratch.table(ring.limbCount()), 0);
  }

  public static long[][] ofPolys(List<Poly> polys, Ring ring, String what, Scratch scratch) {
    long[][] table = scratch.table(polys.size() * ring.limbCount());
    for (int i = 0; i < polys.size(); i++) {
      put(polys.get(i), ring, what, table, i);
    }
    return table;
  }

  public static long[][] ofNttPolys(List<NttPoly> polys, Ring ring, String what, Scratch scratch) {
    long[][] table = scratch.table(polys.size() * ring.limbCount());
    for (int i = 0; i < polys.size(); i++) {
      put(polys.get(i), ring, what, table, i);
    }
    return table;
  }

  private static long[][] put(Poly poly, Ring ring, String what, long[][] table, int entry) {
    ring.require(poly.ring(), what);
    for (int j = 0; j < ring.limbCount(); j++) {
      table[entry * ring.limbCount() + j] = poly.array(j);
    }
    return table;
  }

  private static long[][] put(NttPoly poly, Ring ring, String what, long[][] table, int entry) {
    ring.require(poly.ring(), what);
    for (int j = 0; j < ring.limbCount(); j++) {
      table[entry * ring.limbCount() + j] = poly.array(j);
    }
    return table;
  }

  /** Refuses a table of outputs in which one would overwrite another, and otherwise returns it. */
  public static long[][] distinct(long[][] table, int limbs) {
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

  /** A view of one table's rows and then the other's. */
  public static long[][] concat(long[][] first, long[][] second, Scratch scratch) {
    long[][] view = scratch.table(first.length + second.length);
    System.arraycopy(first, 0, view, 0, first.length);
    System.arraycopy(second, 0, view, first.length, second.length);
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

  public static void copy(long[] row, long[] out) {
    System.arraycopy(row, 0, out, 0, row.length);
  }
}
