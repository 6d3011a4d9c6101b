package org.polyring.schemes.internal.rules;

import org.polyring.schemes.Range;

/**
 * What the values of BGV or BFV are.
 *
 * @param t the plaintext modulus
 * @param modular whether the user has named t, and so asked for residues; if not, the values are signed
 *     integers, and a step that could wrap is refused
 * @param inputRange that of an input which declares none
 * @param reserveBits the noise budget that results keep
 */
public record Integers(long t, boolean modular, Range inputRange, int reserveBits) {
  /** The inputs that no residue cuts down. */
  public static Range residues(long t) {
    return Range.within((double) (t - 1));
  }

  /** The largest absolute value of a signed integer, less a margin for the roundings of ranges. */
  double capacity() {
    return Math.floor((double) ((t - 1) >> 1) * (1 - 0x1p-40));
  }
}
