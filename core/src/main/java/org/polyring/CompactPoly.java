package org.polyring;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.polyring.internal.SerialForms;
import org.polyring.internal.limb.NttOps;
import org.polyring.ntt.internal.Scratch;

/**
 * A fixed polynomial in x^k, in NTT form, in a k-th of the memory of an {@link NttPoly}. A vector
 * that repeats every N/2k slots encodes to such a polynomial, and so does a diagonal of a small
 * matrix. It multiplies values of its ring and of every sub-basis. Thread-safe until it is wiped.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class CompactPoly implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final Ring ring;
  /** Each distinct evaluation once. */
  final long[][] rows;

  CompactPoly(Ring ring, long[][] rows) {
    this.ring = ring;
    this.rows = rows;
  }

  /**
   * small(x^k) in a ring with an NTT form.
   *
   * @param small has the ring's limbs and the degree N/k
   */
  public static CompactPoly of(Ring ring, Poly small) {
    if (!small.ring().basis.moduli().equals(ring.basis.moduli())) {
      throw new IllegalArgumentException(
          "small is in " + small.ring() + ", but must have the limbs of " + ring);
    }
    long[][] rows = newRows(ring, small.ring().degree());
    ring.ntt.forward(small.rows.words(), rows);
    return new CompactPoly(ring, rows);
  }

  /** The polynomial with these N/k signed coefficients at 1, x^k, x^2k and so on. */
  public static CompactPoly of(Ring ring, long... coefficients) {
    long[][] rows = newRows(ring, coefficients.length);
    Arrays.setAll(rows, i -> ring.limbModulus(i).reduce(coefficients, rows[i]));
    ring.ntt.forward(rows, rows);
    return new CompactPoly(ring, rows);
  }

  static long[][] newRows(Ring ring, int length) {
    if (length < 1 || ring.basis.requireNtt().degree() % length != 0) {
      throw new IllegalArgumentException(
          "there are %d coefficients, but their number must divide the degree %d"
              .formatted(length, ring.degree()));
    }
    return new long[ring.limbCount()][length];
  }

  /** The ring that it was made for. */
  public Ring ring() {
    return ring;
  }

  /** The memory that its evaluations take. */
  public long bytes() {
    return (long) rows.length * rows[0].length * Long.BYTES;
  }

  /** The same value, with every evaluation stored. */
  public NttPoly toNtt() {
    NttPoly full = ring.zeroNtt();
    for (int i = 0; i < rows.length; i++) {
      NttOps.expand(rows[i], full.array(i));
    }
    return full;
  }

  /** As {@link NttPoly#innerProduct(List, List, NttPoly)}, with compact second factors. */
  public static NttPoly innerProduct(List<NttPoly> a, List<CompactPoly> b, NttPoly out) {
    Ring ring = out.ring();
    try (Scratch scratch = Scratch.open()) {
      long[][] left = out.terms(a, b.size(), "a term of a", scratch),
          right = scratch.table(left.length);
      for (int t = 0; t < b.size(); t++) {
        b.get(t).select(ring, right, t);
      }
      ring.ntt.innerProduct(left, right, out.rows.words());
    }
    return out;
  }

  /** Puts the rows of a sub-basis into a table, as one of its entries, and returns the table. */
  long[][] select(Ring subBasis, long[][] table, int entry) {
    for (int i = 0; i < subBasis.limbCount(); i++) {
      table[entry * subBasis.limbCount() + i] = rows[ring.basis.indexOf(subBasis.basis, i)];
    }
    return table;
  }

  /** Overwrites the operand with zero. */
  public void wipe() {
    for (long[] row : rows) {
      Arrays.fill(row, 0);
    }
  }

  @Override
  public String toString() {
    return "CompactPoly in x^" + ring.degree() / rows[0].length + " in " + ring;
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
