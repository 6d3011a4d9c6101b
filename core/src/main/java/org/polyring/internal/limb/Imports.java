package org.polyring.internal.limb;

import java.math.BigInteger;
import org.polyring.internal.Limits;
import org.polyring.internal.modular.Divisor;
import org.polyring.ntt.NttPrimes;

/** The checks on the numbers that a caller brings into a ring. */
public final class Imports {
  private Imports() {}

  /** Checks the number of coefficients that are about to be reduced. */
  public static void checkLength(Basis ring, int length) {
    // Twice the limit lets an unreduced product come back in.
    int limit = ring.f() != null ? 2 * Limits.MAX_DEGREE : Limits.MAX_DEGREE + 1;
    if (length > limit) {
      throw new IllegalArgumentException(
          "got " + length + " coefficients, past the limit of " + limit);
    }
    // With an f, limbs are reduced one at a time.
    int limbs = ring.f() != null ? 1 : ring.size();
    Limits.checkPolynomialSize(length, limbs, limbs * ring.limb(0).q().bitLength());
  }

  /** Checks that there is a row of the ring's length for each limb. */
  public static void checkShape(Basis ring, long[][] rows) {
    checkOnePerLimb(ring, rows.length, "rows");
    Divisor f = ring.f();
    int length = f != null ? f.degree() : rows[0].length;
    checkLength(ring, length);
    for (int i = 0; i < rows.length; i++) {
      if (rows[i].length != length) {
        throw new IllegalArgumentException(
            "limb " + i + " has " + rows[i].length + " residues, but must have " + length);
      }
    }
  }

  /** Checks the shape and the range of rows[limb][index], for a ring that stores words. */
  static void checkResidues(Basis ring, long[][] rows) {
    checkShape(ring, rows);
    for (int i = 0; i < rows.length; i++) {
      BigInteger q = ring.limb(i).q();
      long largest = q.longValue() - 1;
      for (int j = 0; j < rows[i].length; j++) {
        if (Long.compareUnsigned(rows[i][j], largest) > 0) {
          throw new IllegalArgumentException(
              "residue " + j + " of limb " + i + " is outside [0, " + q + "); fromLongs reduces");
        }
      }
    }
  }

  /** Checks a root for each limb of a ring that has an NTT form. Builds no table. */
  public static void checkRoots(Basis ring, long[] roots) {
    checkOnePerLimb(ring, roots.length, "roots");
    int order = ring.divisor().period();
    for (int i = 0; i < roots.length; i++) {
      long q = ring.limb(i).q().longValue();
      if (!NttPrimes.isRoot(order, q, roots[i])) {
        throw new IllegalArgumentException(
            "root " + roots[i] + " is not a residue of order exactly " + order + " modulo " + q);
      }
    }
  }

  static void checkOnePerLimb(Basis ring, int count, String what) {
    int limbs = ring.size();
    if (count != limbs) {
      throw new IllegalArgumentException(
          "got " + count + " " + what + ", but " + ring + " needs " + limbs + ", one per limb");
    }
  }
}
