package org.polyring.ir.internal.netlist;

import org.polyring.CoefficientType.Signedness;
import org.polyring.ir.internal.model.Op;

/**
 * What the ops of a cggi function leave open.
 *
 * @param words whether a ciphertext is a {@link Word}, as in HEIR's data type Integer, and not a bit or
 *     a {@link Sum} of bits, as in Bool
 * @param signedness what the user has said of the ops whose signs HEIR drops; signless if nothing
 */
public record Reading(boolean words, Signedness signedness) {
  private static final String SIGNED = "polyring.signed";
  private static final String UNSIGNED = "polyring.unsigned";

  /** Returns the class of the function's ciphertexts and plaintexts while it runs. */
  public Class<?> valueClass() {
    return words ? Word.class : Sum.class;
  }

  /** Tells whether an op takes a top bit as a sign, and refuses it if nobody has said. */
  public boolean isSigned(Op op) {
    op.require(!op.has(SIGNED) || !op.has(UNSIGNED), "is marked as both signed and unsigned");
    if (op.has(SIGNED) || op.has(UNSIGNED)) {
      return op.has(SIGNED);
    }
    op.require(
        signedness != Signedness.SIGNLESS,
        "may meet a set top bit, and HEIR has dropped whether that is a sign; give --signed or --unsigned (in Java, Options.signedness), or mark this op {%s} or {%s}",
        SIGNED,
        UNSIGNED);
    return signedness == Signedness.SIGNED;
  }
}
