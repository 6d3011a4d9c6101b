package org.polyring.schemes;

import java.util.List;

/**
 * Computes on ciphertexts, slot by slot. It relinearizes, rescales, and aligns levels and scales by
 * itself; {@link #steps} leaves that to the caller.
 *
 * <p>Every call returns a new ciphertext. One whose result might not decrypt throws a {@link
 * NoiseException}. An evaluator holds no secret, and is immutable and thread-safe.
 *
 * @param <C> the ciphertexts
 * @param <V> the arrays of values, which fill the first slots and leave the others zero
 */
public interface Evaluator<C extends Ciphertext, V> {
  /** The parameters. */
  RlweParameters parameters();

  /** The keys. */
  EvaluationKeys keys();

  /** The explicit steps, with the same keys. */
  Steps<C> steps();

  /** a + b. */
  C add(C a, C b);

  /** a + b. */
  C add(C a, V b);

  /** a + b. */
  C add(C a, Plaintext b);

  /** a - b. */
  C subtract(C a, C b);

  /** a - b. */
  C subtract(C a, V b);

  /** a - b. */
  C subtract(C a, Plaintext b);

  /** -a. */
  C negate(C a);

  /** a·b, with the key of {@link KeyRequest#multiplication}. */
  C multiply(C a, C b);

  /** a·b. */
  C multiply(C a, V b);

  /** a·b. */
  C multiply(C a, Plaintext b);

  /**
   * Rotates left: slot i takes slot i + step, cyclically. BGV and BFV rotate each half of the slots
   * on its own. It needs the key of {@link KeyRequest#rotations}.
   */
  C rotate(C a, int step);

  /** Rotates by each step, in much less time than one call for each. */
  List<C> rotate(C a, int[] steps);

  /** Conjugates in CKKS, and swaps the halves in BGV and BFV. See {@link KeyRequest#conjugation}. */
  C conjugate(C a);

  /**
   * The sum of the used slots, in every slot. It then acts like a number: with a shorter vector, it
   * takes the length of that. It needs {@link KeyRequest#sums()}.
   *
   * <p>If such a sum is added to a shorter vector, the unused slots are cleared by the first step
   * that would read or show them, which takes a level. Those steps are a sum, one with a longer
   * operand, {@link #assume} and {@link #flood}.
   */
  C sumSlots(C a);

  /**
   * In slot i, the sum of the used slots from i to i + width - 1, which wrap as in {@link #rotate}. The
   * width is a power of two. It needs {@link KeyRequest#sums(int)}.
   */
  C sumSlots(C a, int width);

  /** The sum of a·b over all slots, in every slot. */
  default C innerProduct(C a, C b) {
    return sumSlots(multiply(a, b));
  }

  /** The sum of a·b over all slots, in every slot. */
  default C innerProduct(C a, V b) {
    return sumSlots(multiply(a, b));
  }

  /**
   * The same ciphertext, with a range that the caller vouches for. Later steps trust it, so if it is untrue
   * they can be wrong; a {@link DryRun} checks it. Of complex values it bounds both parts, and a polynomial
   * then takes them to be real. The range is public. It takes a level only where a total was added to a shorter vector.
   */
  C assume(C a, double low, double high);

  /** The same values at a level no higher, where they take fewer bytes and less time. */
  C toLevel(C a, int level);

  /**
   * Adds a fresh encryption of zero, so that even a product with zero looks like any other
   * ciphertext. To hide the noise as well, which tells the key's owner of the plain operands, use {@link #flood}.
   */
  C rerandomize(C a, PublicKey key);

  /**
   * Rerandomizes, and drowns the noise in a Gaussian that is at least 2^floodingBits times the bound on it.
   * The parameters and the level fix its width, so the result's noise, estimate and range tell nothing of
   * the plain operands. It is the last step: BGV and BFV are left with one bit of budget, and CKKS with 8
   * bits of precision, or more if the scale has room.
   */
  C flood(C a, PublicKey key, int floodingBits);
}
