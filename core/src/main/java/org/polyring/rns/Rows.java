package org.polyring.rns;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.Internals;
import org.polyring.ntt.internal.Scratch;

/**
 * The live storage of a plan's arguments, one row per limb, once their ring is checked. A list of
 * polynomials becomes one table, in which limb j of entry i is row {@code i * limbCount + j}.
 */
final class Rows {
  private Rows() {}

  static long[][] of(Poly poly, Ring ring, String what) {
    Internals.requireRing(ring, poly.ring(), what);
    return Internals.limbs(poly);
  }

  static long[][] of(NttPoly poly, Ring ring, String what) {
    Internals.requireRing(ring, poly.ring(), what);
    return Internals.limbs(poly);
  }

  static long[][] ofPolys(List<Poly> polys, Ring ring, String what, Scratch scratch) {
    int limbs = ring.limbCount();
    long[][] table = scratch.table(polys.size() * limbs);
    for (int i = 0; i < polys.size(); i++) {
      System.arraycopy(of(polys.get(i), ring, what), 0, table, i * limbs, limbs);
    }
    return table;
  }

  static long[][] ofNttPolys(List<NttPoly> polys, Ring ring, String what, Scratch scratch) {
    int limbs = ring.limbCount();
    long[][] table = scratch.table(polys.size() * limbs);
    for (int i = 0; i < polys.size(); i++) {
      System.arraycopy(of(polys.get(i), ring, what), 0, table, i * limbs, limbs);
    }
    return table;
  }

  /** Refuses a table of outputs in which one would overwrite another. */
  static void requireDistinct(long[][] table, int limbs) {
    for (int row = limbs; row < table.length; row++) {
      for (int earlier = row % limbs; earlier < row; earlier += limbs) {
        if (table[row] == table[earlier]) {
          throw new IllegalArgumentException(
              "entries %d and %d of out share storage; make each with its own call of zero"
                  .formatted(earlier / limbs, row / limbs));
        }
      }
    }
  }

  /** A view of {@code count} rows of {@code table}, starting at {@code from}. */
  static long[][] slice(long[][] table, int from, int count, Scratch scratch) {
    long[][] slice = scratch.table(count);
    System.arraycopy(table, from, slice, 0, count);
    return slice;
  }

  static void copy(long[] row, long[] out) {
    System.arraycopy(row, 0, out, 0, row.length);
  }
}
