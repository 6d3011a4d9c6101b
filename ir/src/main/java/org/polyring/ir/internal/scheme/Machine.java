package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import org.polyring.schemes.Ciphertext;

/**
 * What a program's steps do to ciphertexts. Each method may write into {@code out}, which may be an
 * operand, and returns its result.
 */
public interface Machine {
  Ciphertext encrypt(Message message, int level, BigInteger nominal, Key key);

  Ciphertext trivial(Message message, int level, BigInteger scale, Ciphertext out);

  Message decrypt(Ciphertext a, boolean coefficients, Key key);

  Ciphertext add(Ciphertext a, Ciphertext b, boolean subtracts, Ciphertext out);

  Ciphertext add(Ciphertext a, Message b, boolean subtracts, Ciphertext out);

  Ciphertext negate(Ciphertext a, Ciphertext out);

  Ciphertext multiply(Ciphertext a, Ciphertext b, Ciphertext out);

  Ciphertext multiply(Ciphertext a, Message b, BigInteger scale, Ciphertext out);

  /** Multiplies by a matrix, and ends at a level or below it. */
  Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out);

  Ciphertext relinearize(Ciphertext a, Ciphertext out);

  /** Rotates by a {@link Backend#step} that is known before the program runs, and so gets a key. */
  Ciphertext rotate(Ciphertext a, int step, Ciphertext out);

  /** Rotates by any {@link Backend#step}. One that has no key of its own is taken bit by bit. */
  Ciphertext rotateByAny(Ciphertext a, int step, Ciphertext out);

  Ciphertext swapRows(Ciphertext a, Ciphertext out);

  /** Divides by one prime. {@code scaled} says whether the compiler has filled in the scales. */
  Ciphertext rescale(Ciphertext a, boolean scaled, Ciphertext out);

  /** Goes down to a level, if the ciphertext is above it. */
  Ciphertext reduce(Ciphertext a, int level, Ciphertext out);

  /** Returns the noise budget, or for CKKS the precision. */
  double bitsLeft(Ciphertext a);
}
