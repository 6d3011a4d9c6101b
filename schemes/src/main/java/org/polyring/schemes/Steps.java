package org.polyring.schemes;

import java.math.BigInteger;
import java.util.List;

/**
 * The explicit steps below an {@link Evaluator}. None relinearizes, rescales or aligns unless its
 * name says so.
 *
 * <p>Each writes its last argument, out, and returns it. Out may be an operand, and the memory that
 * it had serves later steps. A refused call leaves it as it was. A step whose result might not
 * decrypt throws a {@link NoiseException}. Immutable and thread-safe.
 *
 * @param <C> the ciphertexts
 */
public interface Steps<C extends Ciphertext> {
  /** The parameters. */
  RlweParameters parameters();

  /** An empty ciphertext to write into. It takes no memory until then. */
  C newCiphertext();

  /**
   * Gives out the secret of another ciphertext and this shape, so that the caller can fill its
   * polynomials. The limbs that it had keep their values. The caller answers for the estimate, whose peak in CKKS gives the range, and for the values.
   */
  C reshape(C like, int size, int level, double scale, NoiseEstimate noise, C out);

  /** (m, 0), which hides nothing, and combines with the ciphertexts of any secret. */
  C trivial(Plaintext plaintext, int level, double scale, C out);

  /** a. */
  C copy(C a, C out);

  /** -a. */
  C negate(C a, C out);

  /** a + b, which have one level and one scale. */
  C add(C a, C b, C out);

  /** a - b, which have one level and one scale. */
  C subtract(C a, C b, C out);

  /**
   * a + b, once they are brought to one level and one scale. A product stays unrescaled if it can.
   *
   * <p>CKKS scales at one level count as equal if they differ by less than a part in 2^22, or at
   * the last level in 2^12. That error joins the estimate. A larger difference takes a level.
   */
  C alignAndAdd(C a, C b, C out);

  /** a - b, aligned as by {@link #alignAndAdd}. */
  C alignAndSubtract(C a, C b, C out);

  /** a + b, where b is encoded at the level and scale of a. */
  C add(C a, Plaintext b, C out);

  /** a - b, where b is encoded at the level and scale of a. */
  C subtract(C a, Plaintext b, C out);

  /** a·b, where b is encoded at the given scale, by which that of a is multiplied. */
  C multiply(C a, Plaintext b, double scale, C out);

  /** a·k at the same scale. */
  default C multiply(C a, long k, C out) {
    return multiply(a, BigInteger.valueOf(k), out);
  }

  /** a·k at the same scale. */
  C multiply(C a, BigInteger k, C out);

  /** a·X^k, which adds no noise. */
  C multiplyByMonomial(C a, long k, C out);

  /** a·b at one level, with a.size() + b.size() - 1 polynomials. */
  C multiply(C a, C b, C out);

  /** From three polynomials to two. Two stay as they are. */
  C relinearize(C a, C out);

  /** Divides by the last prime, and drops it: CKKS's rescale, and BGV's and BFV's modulus switch. */
  C rescale(C a, C out);

  /** {@link #relinearize} and then {@link #rescale}, in one division. */
  C relinearizeAndRescale(C a, C out);

  /** a·b, relinearized. */
  C multiplyAndRelinearize(C a, C b, C out);

  /** a·b, relinearized and rescaled. */
  C multiplyAndRescale(C a, C b, C out);

  /** The same message and scale at a level no higher. It drops primes; only BFV must divide. */
  C dropToLevel(C a, int level, C out);

  /** Rotates left: slot i takes slot i + step. It uses the key of exactly this step, modulo N/2. Under SEAL's parameters, powers of two stand in for a missing one. */
  C rotate(C a, int step, C out);

  /**
   * Rotates by each step, into as many different ciphertexts. They share one decomposition (Halevi
   * and Shoup, "Faster homomorphic linear transformations in HElib", 2018).
   */
  List<C> rotate(C a, int[] steps, List<C> out);

  /** Conjugates complex slots, and swaps the two rows of integer slots. */
  C conjugate(C a, C out);

  /** Substitutes X^g for X in the message, for an odd g. */
  C automorphism(C a, int g, C out);
}
