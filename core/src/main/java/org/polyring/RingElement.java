package org.polyring;

import static java.util.Objects.requireNonNull;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.math.BigInteger;
import org.polyring.internal.SerialForms;
import org.polyring.internal.limb.CoefficientOps.Op;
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

  // Released methods stay declared in their classes, which serializable method references name.

  /** The ring that this belongs to. */
  public abstract Ring ring();

  /**
   * The live residues of one limb, in a word or RNS ring, for code that cannot afford a copy. Whoever
   * writes to them must keep each below the limb's modulus, which nothing checks.
   */
  public long[] array(int limb) {
    return rows.words()[ring.checkLimb(limb)];
  }

  /** Overwrites this value with zero. BigIntegers cannot be erased, and are only let go. */
  public abstract void wipe();

  final <T extends RingElement> T apply(Op op, T b, T c, T out) {
    ring.ops.apply(op, rows, rows(b, "b"), rows(c, "c"), rows(out, "out"));
    return out;
  }

  final <T extends RingElement> T apply(Op op, long k, T out) {
    ring.ops.apply(op, rows, k, rows(out, "out"));
    return out;
  }

  final <T extends RingElement> T apply(Op op, long b, T c, T out) {
    ring.ops.apply(op, rows, b, null, rows(c, "c"), rows(out, "out"));
    return out;
  }

  final <T extends RingElement> T apply(Op op, BigInteger b, T c, T out) {
    ring.ops.apply(op, rows, 0, requireNonNull(b, "the scalar"), rows(c, "c"), rows(out, "out"));
    return out;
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
