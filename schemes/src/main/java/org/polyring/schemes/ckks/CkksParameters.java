package org.polyring.schemes.ckks;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Executor;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.base.ParametersFormat;

/**
 * The parameters of CKKS.
 *
 * <p>Each level has its own scale: the square of the one above, over the prime between them. The
 * primes, or with explicit ones the first scale, are chosen to keep all of these near 2^scaleBits.
 */
public interface CkksParameters extends RlweParameters {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** A builder for depth 1, a scale of 40 bits, all the slots and 128-bit security. */
  static Builder builder() {
    return new CkksBuilder();
  }

  /** Reads what {@link #writeTo} wrote, and checks its security again. */
  static CkksParameters read(InputStream in) throws IOException {
    return ParametersFormat.requireSecure(readInsecure(in));
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  static CkksParameters readInsecure(InputStream in) throws IOException {
    return new CkksBuilder().read(in);
  }

  @Override
  Ckks scheme();

  /** Equal parameters whose operations share their limbs with an executor. */
  CkksParameters withExecutor(Executor executor);

  /** The base-2 logarithm of the nominal scale. {@link #scale} gives the exact ones. */
  int scaleBits();

  /**
   * Whether there is one more prime, under level 0. With it, decryption can tell that a result has not
   * wrapped, even where its range does not prove that.
   */
  boolean hasGuardPrime();

  /** The size up to which a result is sure to be decrypted. A larger one is right, or refused. */
  double magnitudeBound();

  /** The {@link CkksCiphertext#precisionBits precision} of an encryption under the public key. */
  double precisionBits();

  /** Whether these parameters were built for bootstrapping. */
  boolean canBootstrap();

  /** What a bootstrap promises and costs, under parameters that were built for it. */
  BootstrapParameters bootstrapParameters();

  /** Chooses the parameters of CKKS. */
  interface Builder extends ParametersBuilder<Builder, CkksParameters> {
    /**
     * The size of the scale, and of each level's prime, from 16 to 60. Below 50 is quickest.
     *
     * <p>The default is 40, or 60 with several parties.
     */
    Builder scaleBits(int bits);

    /**
     * In place of {@link #scaleBits}: chooses the scale that leaves this many bits after the point,
     * once a value of size 1 has been rotated and then squared at each level.
     */
    Builder precisionBits(int bits);

    /**
     * The largest absolute value of a result. The default is 256 or the magnitude of the input range,
     * whichever is larger, or what explicit primes allow.
     */
    Builder magnitudeBound(double bound);

    /**
     * Whether to keep the {@link CkksParameters#hasGuardPrime guard prime}, as is the default wherever it fits.
     * Without it each step is a little quicker, but only a result whose range fits the modulus is decrypted.
     *
     * <p>The prime has 40 bits. It doubles the degree at depths 0, 2, 8 and 19 of the first 20.
     * Without it, a result also decrypts if it has levels left that show 40 spare bits.
     */
    Builder guardPrime(boolean wanted);

    /** As {@link #bootstrapping(double)}, for values from -1 to 1. */
    default Builder bootstrapping() {
      return bootstrapping(1);
    }

    /**
     * Adds the primes of bootstrapping above the others, so that the depth counts the levels left
     * after it. Unless primes are given, the magnitude bound becomes at least 128 times the range.
     *
     * @param range the largest real or imaginary part of a value that is bootstrapped; the error
     *     is in proportion to it
     */
    Builder bootstrapping(double range);

    /**
     * Asks for a bootstrap that gives results at this level, and works on the primes above it. Only
     * what those lack is added on top. The depth then counts the levels of a fresh ciphertext, which
     * has more than a bootstrapped one. The precision is at most 24 bits of the range.
     */
    Builder bootstrapLevel(int level);
  }
}
