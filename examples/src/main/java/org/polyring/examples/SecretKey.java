package org.polyring.examples;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * The ring-LWE secret s of the hand-built BFV, and the public keys made from it.
 *
 * <p>A ciphertext is a list (c0, c1, ...). Its <em>phase</em>, c0 + c1*s + c2*s^2 + ..., is the
 * message plus a little noise.
 */
final class SecretKey {
  /** The standard deviation of fresh errors that the Homomorphic Encryption Standard assumes. */
  static final double SIGMA = 3.2;

  static final Distribution ERROR = Distribution.gaussian(SIGMA);

  private final KeySwitch keySwitch;
  private final Sampler sampler;
  private final NttPoly s;

  SecretKey(KeySwitch keySwitch, Sampler sampler) {
    this.keySwitch = keySwitch;
    this.sampler = sampler;
    this.s = sampler.sample(Distribution.ternary(), keySwitch.keyRing()).toNtt();
  }

  /** Evaluates the ciphertext at s, by Horner's rule, at whichever level it is. */
  NttPoly phase(List<NttPoly> ciphertext) {
    Ring ring = ciphertext.get(0).ring();
    NttPoly phase = ring.zeroNtt();
    for (int i = ciphertext.size() - 1; i >= 0; i--) {
      phase = phase.multiplyAdd(s.restrict(ring), ciphertext.get(i));
    }
    return phase;
  }

  PublicKey publicKey() {
    return new PublicKey(encrypt(keySwitch.outputRing().zeroNtt()));
  }

  /** The key that brings the c2*s^2 of a product back to s. */
  SwitchingKey relinearizationKey() {
    return SwitchingKey.generate(keySwitch, s.multiply(s), s, sampler, ERROR);
  }

  /** The key that brings a ciphertext back to s after X has become X^g. */
  SwitchingKey rotationKey(int g) {
    return SwitchingKey.generateGalois(keySwitch, s, g, sampler, ERROR);
  }

  /** The pair (message + e - a*s, a), for a uniform a and a small e. */
  private List<NttPoly> encrypt(NttPoly message) {
    Ring ring = message.ring();
    NttPoly a = sampler.uniformNtt(ring);
    NttPoly e = sampler.sample(ERROR, ring).toNtt();
    return List.of(message.add(e).subtract(a.multiply(s.restrict(ring))), a);
  }
}
