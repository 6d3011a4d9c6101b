package org.polyring;

import java.util.List;
import java.util.stream.Stream;
import org.polyring.internal.engine.PreparedLimb;
import org.polyring.ntt.internal.Scratch;

/**
 * A fixed matrix of polynomials that {@link Digits} are multiplied by: the external product of
 * TFHE. It also serves every sub-basis of its ring.
 *
 * <p>Where {@link PreparedPoly} is transformed in advance, so is this. A product then costs, per
 * prime, one forward transform per digit and one inverse per column. Once warm, a product into out
 * allocates nothing. Thread-safe until it is wiped.
 *
 * <p>It is meant for public keys: entries much larger than uniform ones may need one more prime,
 * which shows in the time.
 */
public final class PreparedMatrix {
  private final Ring ring;
  private final int rowCount;
  private final int columnCount;
  private final PreparedLimb[] limbs;

  private PreparedMatrix(Ring ring, Object[][][] entries) {
    this.ring = ring;
    rowCount = entries.length;
    columnCount = entries[0].length;
    limbs = new PreparedLimb[ring.limbCount()];
    for (int i = 0; i < limbs.length; i++) {
      limbs[i] = PreparedLimb.of(ring.engine, i, entries);
    }
  }

  /** A snapshot of one or more rows of one length, all in one ring with a polynomial modulus. */
  public static PreparedMatrix of(List<? extends List<Poly>> rows) {
    if (rows.isEmpty() || rows.get(0).isEmpty()) {
      throw new IllegalArgumentException("the matrix needs at least one row and one column");
    }
    Ring ring = rows.get(0).get(0).ring();
    ring.divisor();
    Object[][][] entries = new Object[rows.size()][rows.get(0).size()][];
    for (int r = 0; r < entries.length; r++) {
      List<Poly> row = rows.get(r);
      if (row.size() != entries[r].length) {
        throw new IllegalArgumentException(
            "row " + r + " has " + row.size() + " entries, but row 0 has " + entries[r].length);
      }
      for (int c = 0; c < row.size(); c++) {
        ring.require(row.get(c).ring(), "an entry of row " + r);
        entries[r][c] = row.get(c).rows;
      }
    }
    return new PreparedMatrix(ring, entries);
  }

  /** The ring that it was prepared in. */
  public Ring ring() {
    return ring;
  }

  /**
   * One polynomial per column, in the ring of the digits: entry c is the sum of digit r times the
   * entry in row r and column c. There is one digit per row.
   */
  public List<Poly> multiply(Digits digits) {
    return multiply(
        digits, Stream.generate(digits.ring()::zero).limit(columnCount).toList());
  }

  /** As {@link #multiply(Digits)}, into the distinct polynomials of out, which it returns. */
  public List<Poly> multiply(Digits digits, List<Poly> out) {
    if (digits.count() != rowCount || out.size() != columnCount) {
      throw new IllegalArgumentException("got " + digits.count() + " digits and " + out.size()
          + " outputs, but the matrix has " + rowCount + " rows and " + columnCount + " columns");
    }
    Ring basis = requireSubBasis(digits.ring());
    for (int c = 0; c < columnCount; c++) {
      basis.require(out.get(c).ring(), "out");
      for (int earlier = 0; earlier < c; earlier++) {
        if (Rows.overlap(out.get(earlier).rows, out.get(c).rows)) {
          throw new IllegalArgumentException("outputs " + earlier + " and " + c + " share storage");
        }
      }
    }
    try (Scratch scratch = Scratch.open()) {
      Object[] targets = basis.hasWords() ? scratch.table(columnCount) : new Object[columnCount];
      for (int i = 0; i < basis.limbCount(); i++) {
        for (int c = 0; c < columnCount; c++) {
          targets[c] = out.get(c).rows[i];
        }
        limbs[ring.indexOfLimb(basis, i)].multiply(digits.rows, digits.bound(), targets);
      }
    }
    return out;
  }

  /** The product with the only entry. */
  void multiplyEntry(Poly a, Poly out) {
    Ring basis = requireSubBasis(a.ring());
    for (int i = 0; i < basis.limbCount(); i++) {
      limbs[ring.indexOfLimb(basis, i)].multiplyEntry(a.rows[i], out.rows[i]);
    }
  }

  private Ring requireSubBasis(Ring basis) {
    for (int i = 0; i < basis.limbCount(); i++) {
      ring.indexOfLimb(basis, i);
    }
    return basis;
  }

  /** Overwrites the matrix with zeros. */
  public void wipe() {
    for (PreparedLimb limb : limbs) {
      limb.wipe();
    }
  }

  @Override
  public String toString() {
    return "PreparedMatrix of " + rowCount + " by " + columnCount + " in " + ring;
  }
}
