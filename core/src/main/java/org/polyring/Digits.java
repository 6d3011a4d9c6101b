package org.polyring;

import java.util.Arrays;
import org.polyring.internal.Limits;

/**
 * A vector of polynomials with small signed coefficients, which a gadget decomposition fills and a
 * {@link PreparedMatrix} multiplies. Their bound lets the product use fewer auxiliary primes.
 *
 * <p>It is a mutable buffer, and not thread-safe. A {@code Gadget} makes it, so its ring has a
 * modulus of one word.
 */
public final class Digits {
  final long[][] rows;
  private final Ring ring;
  private final long bound;

  Digits(Ring ring, long count, long bound) {
    if (count > Limits.MAX_VALUE_BYTES / Long.BYTES / ring.degree()) {
      throw new IllegalArgumentException(count + " digits of degree " + ring.degree()
          + " would pass the limit of " + Limits.MAX_VALUE_BYTES + " bytes");
    }
    this.ring = ring;
    this.bound = bound;
    rows = new long[(int) count][ring.degree()];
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
    if (i < 0 || i >= rows.length) {
      throw new IllegalArgumentException("digit " + i + " must be from 0 to " + (rows.length - 1));
    }
    return ring.fromLongs(rows[i]);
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
