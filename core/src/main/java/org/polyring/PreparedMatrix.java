package org.polyring;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.internal.SerialForms;
import org.polyring.internal.limb.PreparedRows;
import org.polyring.internal.limb.Rows;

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
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class PreparedMatrix implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  final int rowCount;
  final int columnCount;
  final PreparedRows<?> limbs;
  private final Ring ring;

  private PreparedMatrix(Ring ring, List<List<Rows<?>>> entries) {
    this.ring = ring;
    rowCount = entries.size();
    columnCount = entries.get(0).size();
    limbs = PreparedRows.of(Rows.empty(ring.basis), entries, ring.workers);
  }

  /** A snapshot of one or more rows of one length, all in one ring with a polynomial modulus. */
  public static PreparedMatrix of(List<? extends List<Poly>> rows) {
    if (rows.isEmpty() || rows.get(0).isEmpty()) {
      throw new IllegalArgumentException("the matrix needs at least one row and one column");
    }
    Ring ring = rows.get(0).get(0).ring();
    ring.basis.divisor();
    List<List<Rows<?>>> entries = new ArrayList<>();
    for (List<Poly> row : rows) {
      String name = "row " + entries.size();
      if (row.size() != rows.get(0).size()) {
        throw new IllegalArgumentException(name + " has " + row.size() + " entries, but row 0 has "
            + rows.get(0).size());
      }
      row.forEach(entry -> ring.require(entry.ring(), "an entry of " + name));
      entries.add(row.stream().<Rows<?>>map(entry -> entry.rows).toList());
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
    Ring basis = digits.ring();
    for (int c = 0; c < columnCount; c++) {
      basis.require(out.get(c).ring(), "out");
      for (int earlier = 0; earlier < c; earlier++) {
        if (out.get(earlier).rows.overlaps(out.get(c).rows)) {
          throw new IllegalArgumentException("outputs " + earlier + " and " + c + " share storage");
        }
      }
    }
    digits.requireBounded();
    limbs.multiply(digits.bounded, out, entry -> entry.rows, basis.workers);
    return out;
  }

  Poly entry(int row, int column, Poly out) {
    limbs.entry(row, column, out.rows, ring.workers);
    return out;
  }

  /** Overwrites the matrix with zeros. */
  public void wipe() {
    limbs.wipe();
  }

  @Override
  public String toString() {
    return "PreparedMatrix of " + rowCount + " by " + columnCount + " in " + ring;
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForms.bypassed();
  }
}
