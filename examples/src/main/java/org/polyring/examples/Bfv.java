package org.polyring.examples;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.Rotations;
import org.polyring.encoding.SlotEncoder;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.ScaleAndRound;
import org.polyring.rns.SwitchingKey;
import org.polyring.rns.TensorProduct;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

/**
 * The BFV scheme: exact arithmetic on N encrypted integers modulo t.
 *
 * <p>The phase of a ciphertext is Q/t times the message, plus noise. Decryption is right while the
 * noise stays below Q/2t. Ciphertexts are kept in coefficient form, which multiplication needs.
 */
final class Bfv {
  private final Ring ring;
  private final Ring plain;
  private final SlotEncoder slots;
  private final ScaleAndRound lift;
  private final ScaleAndRound round;
  private final TensorProduct tensor;
  private final KeySwitch keySwitch;

  /**
   * Plans every operation.
   *
   * @param t a prime that is 1 modulo twice the degree
   * @param moduli the primes of Q, then the special prime that only keys use, as in SEAL
   */
  Bfv(int degree, long t, long... moduli) {
    Ring keyRing = Ring.rns(degree, moduli);
    int limbs = moduli.length - 1;
    ring = keyRing.limbs(0, limbs);
    plain = Ring.negacyclic(degree, t);
    slots = SlotEncoder.of(plain);
    lift = ScaleAndRound.of(plain, ring);
    round = ScaleAndRound.of(ring, plain);
    tensor = TensorProduct.of(ring, plain);
    keySwitch = KeySwitch.of(ring, keyRing.limbs(limbs, limbs + 1), 1);
  }

  SecretKey secretKey(Sampler sampler) {
    return new SecretKey(keySwitch, sampler);
  }

  /** The slots form two rows of N/2. This names the g that rotates them, or swaps them. */
  Rotations rotations() {
    return slots.rotations();
  }

  List<Poly> encrypt(long[] values, PublicKey key, Sampler sampler) {
    Poly message = lift.apply(slots.encode(values));
    return key.encrypt(message, sampler).stream().map(NttPoly::toCoefficients).toList();
  }

  long[] decrypt(List<Poly> ciphertext, SecretKey key) {
    return slots.decode(round.apply(phase(ciphertext, key)));
  }

  /** Adds two ciphertexts of two entries each. */
  List<Poly> add(List<Poly> a, List<Poly> b) {
    return List.of(a.get(0).add(b.get(0)), a.get(1).add(b.get(1)));
  }

  /** Multiplies the phases, and divides by Q/t. The result has three entries. */
  List<Poly> multiply(List<Poly> a, List<Poly> b) {
    return tensor.apply(a, b);
  }

  /** From three entries back to two. */
  List<Poly> relinearize(List<Poly> product, SwitchingKey key) {
    return add(product.subList(0, 2), keySwitch.apply(product.get(2), key));
  }

  /** Substitutes X^g for X, for the key's g, which moves the slots, and switches back to s. */
  List<Poly> rotate(List<Poly> ciphertext, SwitchingKey key) {
    List<Poly> switched = keySwitch.apply(ciphertext.get(1), key);
    Poly moved = ciphertext.get(0).automorphism(key.galoisElement());
    return List.of(switched.get(0).add(moved), switched.get(1));
  }

  /** What is left of the phase without the message. */
  Poly noise(List<Poly> ciphertext, SecretKey key) {
    Poly phase = phase(ciphertext, key);
    return phase.subtract(lift.apply(round.apply(phase)));
  }

  /** How many more times the noise can double before decryption fails. */
  double noiseBudget(List<Poly> ciphertext, SecretKey key) {
    double limit = ring.modulus().doubleValue() / (2 * plain.modulus().doubleValue());
    return Math.log(limit) / Math.log(2) - Noise.of(noise(ciphertext, key)).bits();
  }

  private static Poly phase(List<Poly> ciphertext, SecretKey key) {
    return key.phase(ciphertext.stream().map(Poly::toNtt).toList()).toCoefficients();
  }
}
