package org.polyring;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import org.polyring.internal.SerialForms;

/**
 * A fixed operand, such as a key, made by {@link Poly#prepare} for {@link
 * Poly#multiply(PreparedPoly)}. It also serves every sub-basis of its ring.
 *
 * <p>In a word or RNS ring modulo x^N ± 1 with N a power of two, it is transformed in advance, which
 * saves one transform in three. In other rings it is a plain copy. Thread-safe until it is wiped.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class PreparedPoly implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  final PreparedMatrix matrix;

  PreparedPoly(PreparedMatrix matrix) {
    this.matrix = matrix;
  }

  /** The ring that it was prepared in. */
  public Ring ring() {
    return matrix.ring();
  }

  /** Overwrites the operand with zero. */
  public void wipe() {
    matrix.wipe();
  }

  @Override
  public String toString() {
    return "PreparedPoly in " + ring();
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
