package org.polyring.examples;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyring.NttPoly;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.encoding.CkksEncoder;
import org.polyring.encoding.Rotations;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.Rescale;
import org.polyring.sampling.Sampler;

/**
 * The CKKS scheme: approximate arithmetic on N/2 encrypted real numbers.
 *
 * <p>The phase of a ciphertext is the message times a scale, plus noise. A product squares the
 * scale, and rescaling brings it back at the cost of one limb. Ciphertexts are kept in NTT form.
 */
final class Ckks {
  record Ciphertext(List<NttPoly> entries, double scale) {
    NttPoly get(int i) {
      return entries.get(i);
    }

    Ring ring() {
      return get(0).ring();
    }
  }

  private final CkksEncoder encoder;
  private final KeySwitch top;

  // The plans of each level, made when a ciphertext first gets there.
  private final Map<Ring, KeySwitch> keySwitches = new HashMap<>();
  private final Map<Ring, Rescale> rescales = new HashMap<>();

  /** Takes the sizes of the primes of Q, then that of the special prime that only keys use. */
  Ckks(int degree, int... bits) {
    Ring keyRing = Ring.rns(degree, Parameters.modulusChain(degree, bits));
    int limbs = bits.length - 1;
    encoder = CkksEncoder.of(degree);
    top = KeySwitch.of(keyRing.limbs(0, limbs), keyRing.limbs(limbs, limbs + 1), 1);
  }

  SecretKey secretKey(Sampler sampler) {
    return new SecretKey(top, sampler);
  }

  /** Names the g that rotates the slots by a given step. */
  Rotations rotations() {
    return encoder.rotations();
  }

  Ciphertext encrypt(double[] values, double scale, PublicKey key, Sampler sampler) {
    Poly message = encoder.encode(values, scale, top.outputRing());
    return new Ciphertext(key.encrypt(message, sampler), scale);
  }

  /** The result includes the noise, which reveals the secret: never show it to anyone else. */
  double[] decrypt(Ciphertext c, SecretKey key) {
    return encoder.decode(key.phase(c.entries()).toCoefficients(), c.scale());
  }

  /** (a0 + a1*s)(b0 + b1*s), as three entries. */
  Ciphertext multiply(Ciphertext a, Ciphertext b) {
    NttPoly c0 = a.get(0).multiply(b.get(0));
    NttPoly c1 = a.get(0).multiplyAdd(b.get(1), a.get(1).multiply(b.get(0)));
    NttPoly c2 = a.get(1).multiply(b.get(1));
    return new Ciphertext(List.of(c0, c1, c2), a.scale() * b.scale());
  }

  /** From three entries back to two. */
  Ciphertext relinearize(Ciphertext c, List<List<NttPoly>> key) {
    List<NttPoly> switched = keySwitch(c).apply(c.get(2), key);
    return new Ciphertext(add(c.entries(), switched), c.scale());
  }

  /** Divides message, noise and scale by the last prime. */
  Ciphertext rescale(Ciphertext c) {
    Rescale rescale = rescales.computeIfAbsent(c.ring(), ring -> Rescale.of(ring, 1));
    return new Ciphertext(
        c.entries().stream().map(rescale::apply).toList(),
        c.scale() / rescale.divisor().doubleValue());
  }

  /**
   * Adds to {@code c} its rotation by each g that has a key. The rotations are hoisted: they share
   * one decomposition and one division by the special prime, which are where the transforms are.
   */
  Ciphertext addRotations(Ciphertext c, Map<Integer, List<List<NttPoly>>> keys) {
    KeySwitch keySwitch = keySwitch(c);
    List<NttPoly> digits = keySwitch.decompose(c.get(1));
    NttPoly c0 = keySwitch.scaleUp(c.get(0));
    List<NttPoly> sum = List.of(c0, keySwitch.scaleUp(c.get(1)));
    for (var key : keys.entrySet()) {
      int g = key.getKey();
      List<NttPoly> switched = keySwitch.multiply(digits, g, key.getValue());
      sum = add(sum, List.of(switched.get(0).add(c0.automorphism(g)), switched.get(1)));
    }
    return new Ciphertext(sum.stream().map(keySwitch.modDown()::apply).toList(), c.scale());
  }

  private KeySwitch keySwitch(Ciphertext c) {
    return keySwitches.computeIfAbsent(c.ring(), ring -> top.atLevel(ring.limbCount()));
  }

  private static List<NttPoly> add(List<NttPoly> a, List<NttPoly> b) {
    return List.of(a.get(0).add(b.get(0)), a.get(1).add(b.get(1)));
  }
}
