package org.polyring;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.SerialForms;
import org.polyring.internal.limb.Rows;

/**
 * An element of a {@link Ring} in either form: a {@link Poly} or an {@link NttPoly}. The arithmetic
 * belongs to those, so that mixing the forms does not compile.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public abstract sealed class RingElement implements Serializable permits Poly, NttPoly {
  @Serial
  private static final long serialVersionUID = 1;

  final Ring ring;
  final Rows<?> rows;

  RingElement(Ring ring, Rows<?> rows) {
    this.ring = ring;
    this.rows = rows;
  }

  /** The ring that this belongs to. */
  public final Ring ring() {
    return ring;
  }

  /**
   * The live residues of one limb, in a word or RNS ring, for code that cannot afford a copy. Whoever
   * writes to them vouches that each is below the limb's modulus.
   */
  public long[] array(int limb) {
    return rows.words()[ring.checkLimb(limb)];
  }

  /** Overwrites this value with zero. BigIntegers cannot be erased, and are only let go. */
  public final void wipe() {
    ring.ops.wipe(rows);
  }

  /** Whether the other has the same form, an equal ring and, at this moment, the same value. */
  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof RingElement that
        && (this instanceof Poly) == (that instanceof Poly)
        && ring.equals(that.ring)
        && rows.sameValue(that.rows);
  }

  @Override
  public final int hashCode() {
    return 31 * ring.hashCode() + rows.hash();
  }

  /** The rows of an operand, which must be in this ring. */
  final Rows<?> rows(RingElement operand, String name) {
    ring.require(operand.ring, name);
    return operand.rows;
  }

  @Serial
  final Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForms.bypassed();
  }

  /** Called for a stream that names a subclass, but leaves this class out. */
  @Serial
  private void readObjectNoData() throws InvalidObjectException {
    throw SerialForms.bypassed();
  }
}
