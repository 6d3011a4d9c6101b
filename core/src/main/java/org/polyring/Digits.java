package org.polyring;

import java.util.Arrays;
import org.polyring.internal.Limits;
import org.polyring.internal.limb.BoundedRows;

/**
 * A vector of polynomials with small signed coefficients, which a gadget decomposition fills and a
 * {@link PreparedMatrix} multiplies. Their bound lets the product use fewer auxiliary primes.
 *
 * <p>It is a mutable buffer, and not thread-safe.
 */
public final class Digits {
  final BoundedRows bounded;
  private final long[][] rows;
  private final Ring ring;
  private final long bound;

  private Digits(Ring ring, int count, long bound) {
    this.ring = ring;
    this.bound = bound;
    rows = new long[count][ring.degree()];
    bounded = new BoundedRows(rows, bound);
  }

  /**
   * So many zero polynomials, at most 1 GiB in all, for a decomposition to write into.
   *
   * @param bound the size that no coefficient will exceed
   */
  public static Digits of(Ring ring, long count, long bound) {
    if (count < 1 || bound < 0) {
      throw new IllegalArgumentException(
          "count is %d and bound is %d, but they must be at least 1 and 0".formatted(count, bound));
    }
    Limits.checkRows(count, ring.degree(), "the digits", "decompose fewer polynomials at once");
    return new Digits(ring, (int) count, bound);
  }

  /** The ring that the digits belong to. */
  public Ring ring() {
    return ring;
  }

  /** The number of polynomials. */
  public int count() {
    return rows.length;
  }

  /** The size that no coefficient exceeds. */
  public long bound() {
    return bound;
  }

  /** A copy of polynomial i. */
  public Poly get(int i) {
    return ring.fromLongs(array(i));
  }

  /** The live, signed coefficients of polynomial i. A product refuses any beyond the bound. */
  public long[] array(int i) {
    if (i < 0 || i >= rows.length) {
      throw new IllegalArgumentException("digit " + i + " must be from 0 to " + (rows.length - 1));
    }
    return rows[i];
  }

  void requireBounded() {
    for (int i = 0; i < rows.length; i++) {
      long outside = 0;
      for (long x : rows[i]) {
        long sign = -(x >>> 63); // Unlike Math.abs, C2 vectorises this with AVX2.
        outside |= bound - ((x ^ sign) - sign);
      }
      if (outside < 0) {
        throw new IllegalArgumentException(
            "digit " + i + " has a coefficient beyond the bound " + bound);
      }
    }
  }

  /** Overwrites every digit with zero. */
  public void wipe() {
    for (long[] row : rows) {
      Arrays.fill(row, 0);
    }
  }

  @Override
  public String toString() {
    return rows.length + " digits of size up to " + bound + " in " + ring;
  }
}
