package org.polyring.schemes.integer;

import org.polyring.Ring;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;

/** The parameters that BGV and BFV both have. */
public interface IntegerParameters extends RlweParameters {
  /** For Java serialization. */
  long serialVersionUID = 1;

  @Override
  IntegerScheme<?> scheme();

  /** The modulus t of the values. */
  long plaintextModulus();

  /** Whether the builder was given t. If not, values are signed integers, and none wraps. */
  boolean isModular();

  /** The ring of messages, modulo t. */
  Ring plaintextRing();

  /**
   * N if t is a prime that is 1 modulo 2N. A prime that is 1 modulo only 2n gives n slots, and any
   * other t gives one.
   */
  @Override
  int slotCount();

  /** How many times this noise can double at a level before decryption may fail. */
  double noiseBudget(NoiseEstimate noise, int level);

  /**
   * Chooses the parameters of BGV or BFV. Besides the depth, they leave room for sums between the
   * products, and for one sum over all slots at the end.
   *
   * @param <B> the scheme's builder
   * @param <P> the scheme's parameters
   */
  interface Builder<B extends Builder<B, P>, P extends IntegerParameters>
      extends ParametersBuilder<B, P> {
    /**
     * Asks for arithmetic modulo t; 65537 gives N slots up to degree 32768. Without this call, values are
     * signed integers, and t is chosen to hold what the input range and the depth can make of them.
     *
     * <p>BFV takes a t below 2^60. BGV takes one up to about 2^33, or 2^53 with explicit primes. A
     * chosen t holds a squaring at each level and a final sum, as far as the scheme allows.
     */
    B plaintextModulus(long t);

    /**
     * The most terms in a sum that feeds a product or is a result; 16 by default, or down to 4 where BGV needs the room for its values. A product with the
     * scalar k counts as k terms, and a rotated term as up to 16.
     */
    B additions(int terms);

    /** Noise budget that a result must still have, as flooding needs. The default is none, or with several parties what their shares need. */
    B reserveBits(int bits);
  }
}
