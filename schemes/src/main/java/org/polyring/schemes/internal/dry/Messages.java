package org.polyring.schemes.internal.dry;

import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;

/**
 * The arithmetic of one scheme's cleartext messages. No operation writes its operands.
 *
 * @param <M> the messages
 */
public interface Messages<M> {
  Class<M> type();

  M zero();

  M of(Plain plaintext, double scale);

  /** The number in every slot. */
  M of(Scalar number);

  /** The diagonal of a giant step plus a baby step, rotated right by the giant step. */
  M diagonal(PlainMatrix matrix, int giant, int baby, double scale);

  M add(M a, M b);

  M multiply(M a, M b);

  M multiplyByMonomial(M a, long k);

  M automorphism(M a, int g);

  /** What is left of a message when its ciphertext is divided down to a level. */
  M divide(M a, int level, int to);

  /** The slots of a message whose ciphertext has a shape, to compare with its range. */
  Complexes slots(M a, Shape shape);
}
