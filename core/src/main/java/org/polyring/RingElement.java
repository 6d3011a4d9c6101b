package org.polyring;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.limb.CoefficientOps.Op;
import org.polyring.internal.limb.Rows;

/**
 * An element of a {@link Ring} in either form: a {@link Poly} or an {@link NttPoly}. The arithmetic
 * belongs to those, so that mixing the forms does not compile.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public abstract sealed class RingElement extends Stored permits Poly, NttPoly {
  final Ring ring;
  final Rows<?> rows;

  RingElement(Ring ring, Rows<?> rows) {
    this.ring = ring;
    this.rows = rows;
  }

  /** The ring that this belongs to. */
  public Ring ring() {
    return ring;
  }

  /**
   * The live residues of one limb, in a word or RNS ring, for code that cannot afford a copy. Whoever
   * writes to them must keep each below the limb's modulus, which nothing checks.
   */
  public long[] array(int limb) {
    return rows.words()[ring.checkLimb(limb)];
  }

  /** Overwrites this value with zero. BigIntegers cannot be erased, and are only let go. */
  public void wipe() {
    ring.ops.wipe(rows);
  }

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

  /** Whether the other has the same form, an equal ring and, at this moment, the same value. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RingElement that
        && getClass() == that.getClass()
        && ring.equals(that.ring)
        && rows.sameValue(that.rows);
  }

  @Override
  public int hashCode() {
    return 31 * ring.hashCode() + rows.hashValue();
  }

  /** Names the ring, and never shows a coefficient. */
  @Override
  public String toString() {
    return getClass().getSimpleName() + " in " + ring;
  }
}
