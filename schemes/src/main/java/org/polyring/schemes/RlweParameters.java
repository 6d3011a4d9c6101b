package org.polyring.schemes;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import org.polyring.Ring;
import org.polyring.encoding.Rotations;
import org.polyring.rns.ModulusChain;

/**
 * The degree, primes and security that BGV, BFV and CKKS all have.
 *
 * <p>Immutable and thread-safe; rings and plans are made on first use. The executor is not stored,
 * and does not count for equality.
 */
public interface RlweParameters extends Serializable {
  /** For Java serialization. */
  long serialVersionUID = 1;

  /** The scheme with these parameters. */
  Scheme<?, ?> scheme();

  /** The degree N of the ring. */
  int degree();

  /** How many values a ciphertext holds. */
  int slotCount();

  /** The period of rotations: all the slots in CKKS, and half of them in BGV and BFV. */
  int rowLength();

  /** How many products in a row a fresh ciphertext bears. */
  int depth();

  /** The range of an input that is encrypted without one of its own. */
  Range inputRange();

  /** The level below which the default evaluator does not go; 0 unless results need more room. */
  int lowestLevel();

  /** The level of a fresh ciphertext. */
  int freshLevel();

  /** The level that has all the primes. */
  int topLevel();

  /** The scale that the default evaluator keeps at a level. */
  double scale(int level);

  /** The prime of each level, from level 0 up. */
  long[] primes();

  /** The prime that a rescale from this level drops. */
  long prime(int level);

  /** The primes of P, which only keys use. */
  long[] specialPrimes();

  /** The primes in a digit of a key switch. */
  int limbsPerDigit();

  /** 128, 192 or 256, or 0 for insecure parameters. */
  int securityBits();

  /** The chance that the noise of a ciphertext passes its estimate. */
  double failureProbability();

  /** How many parties share the secret. */
  int parties();

  /** The rings and plans of all levels. It counts limbs, as {@code ring(level).limbCount()} does. */
  ModulusChain chain();

  /** The ring of ciphertexts at a level. */
  Ring ring(int level);

  /** The base-2 logarithm of the modulus at a level. */
  double modulusBits(int level);

  /** The order of the slots, with generator 5, or 3 under SEAL's parameters. */
  Rotations rotations();

  /** The noise that a rotation adds at a level. */
  NoiseEstimate keySwitchNoise(int level);

  /** The memory that these keys take. Stored, they take less than half of it. */
  long keyBytes(KeyRequest request);

  /** A few lines for people: what was chosen, what it allows, and how large things are. */
  String explain();

  /** The name that keys and ciphertexts carry of these parameters: a hash of all but the input range. */
  long fingerprint();

  /** Writes these parameters, and neither flushes nor closes the stream. */
  void writeTo(OutputStream out) throws IOException;
}
