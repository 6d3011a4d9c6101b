package org.polyring.schemes;

import java.util.concurrent.Executor;
import org.polyring.Parameters;

/**
 * Turns what a computation needs into a degree, primes and digits. Whatever is not given is chosen:
 * the smallest secure degree, and the quickest key switch that fits it. Not thread-safe.
 *
 * @param <B> the scheme's builder
 * @param <P> the scheme's parameters
 */
public interface ParametersBuilder<B extends ParametersBuilder<B, P>, P extends RlweParameters> {
  /**
   * The longest chain of products, where a product with a plain vector counts too. The default is
   * 1, or what explicit primes allow.
   */
  B depth(int depth);

  /**
   * The range of the values that will be encrypted; others are refused. It is public. The default is
   * ±magnitudeBound in CKKS, and ±256 in BGV and BFV unless a plaintext modulus is named. A narrower range
   * gives more precision in CKKS, and room for more products in BGV and BFV.
   */
  B inputRange(double low, double high);

  /** The slots needed. CKKS rounds them up to a power of two; BGV and BFV may give more. */
  B slots(int slots);

  /** 128, the default, 192 or 256, by the table of {@link Parameters#maxModulusBits2024}. */
  B securityBits(int bits);

  /** Fixes the degree N, a power of two from 1024 to 2^17. Security is still checked. */
  B degree(int degree);

  /** Fixes the degree N, from 8 on, and gives up security: for tests and experiments. */
  B insecureDegree(int degree);

  /**
   * Fixes the prime of each level, from level 0 up. Each is 1 modulo 2N.
   *
   * <p>Q and P may each have up to 128 primes. Security is still checked.
   */
  B primes(long... primes);

  /** Fixes the primes of the modulus P that only keys use. Each is 1 modulo 2N. */
  B specialPrimes(long... primes);

  /** Fixes the primes in a digit of a key switch. With special primes it defaults to their number. */
  B limbsPerDigit(int limbs);

  /** The chance that noise passes its {@link NoiseEstimate estimate}. The default is 2^-128. */
  B failureProbability(double probability);

  /** How many {@link Party parties} share the secret, from 1, the default, to 1024. With several, the default scale or reserve has room for the noise of their shares. */
  B parties(int parties);

  /** Shares the limbs of each operation between the calling thread and this executor. */
  B executor(Executor executor);

  /**
   * Makes the choices.
   *
   * @throws IllegalArgumentException if no parameters meet the request; it says what to relax
   */
  P build();
}
