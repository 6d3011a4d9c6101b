package org.polyring.schemes.tfhe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.polyring.Poly;
import org.polyring.PreparedPoly;
import org.polyring.Ring;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;

/**
 * Makes the bodies of evaluation keys. Each message goes into its body, so the masks are exactly
 * what one seed gives, in the order in which {@link Bootstrapper} draws them again.
 */
final class KeyGeneration {
  private final TfheSecretKey secret;
  private final TfheParameters parameters;
  private final Sampler errors;
  private final Sampler masks;

  private KeyGeneration(TfheSecretKey secret, Sampler errors, byte[] seed) {
    this.secret = secret;
    this.errors = errors;
    parameters = secret.parameters();
    masks = Sampler.fromSeed(seed);
  }

  static TfheEvaluationKeys evaluationKeys(TfheSecretKey secret, Sampler sampler) {
    TfheEvaluationKeys.requireHeap(secret.parameters());
    byte[] seed = sampler.nextSeed();
    var generation = new KeyGeneration(secret, sampler, seed);
    List<Poly> rotation = generation.rotationBodies();
    Poly keySwitch = generation.switchBodies();
    return new TfheEvaluationKeys(
        secret.parameters(), secret.fingerprint(), seed, rotation, keySwitch);
  }

  /** For each bit of the LWE key, each s in the GLWE key and then 1, and each weight: their product. */
  private List<Poly> rotationBodies() {
    Ring ring = parameters.ring;
    List<Poly> parts = new ArrayList<>();
    for (int j = 0; j < parameters.rank(); j++) {
      parts.add(ring.zero());
      System.arraycopy(secret.bits(), j * ring.degree(), parts.get(j).array(0), 0, ring.degree());
    }
    List<PreparedPoly> key = parts.stream().map(Poly::prepare).toList();
    parts.add(ring.constant(1));
    Distribution noise = secret.gaussian(parameters.set.glwe.deviation());
    long[] weights = Bootstrapper.gadget(parameters).vector();
    Poly term = ring.zero();
    List<Poly> bodies = new ArrayList<>();
    for (int i = 0; i < parameters.lweDimension(); i++) {
      for (Poly part : parts) {
        for (long weight : weights) {
          Poly body = errors.sample(noise, ring);
          body.add(part.multiply(secret.bits()[i] * weight, term), body);
          for (PreparedPoly s : key) {
            body.subtract(masks.uniform(term).multiply(s, term), body);
          }
          bodies.add(body);
        }
      }
    }
    term.wipe();
    parts.forEach(Poly::wipe);
    key.forEach(PreparedPoly::wipe);
    return bodies;
  }

  /** For each coefficient of the GLWE key past the LWE key, and each weight: their product. */
  private Poly switchBodies() {
    int n = parameters.lweDimension();
    long[] weights = LweKeySwitch.gadget(parameters).vector();
    long[] bodies =
        errors.sample(secret.gaussian(parameters.set.lwe.deviation()), parameters.switchRows());
    Arrays.setAll(
        bodies,
        row -> bodies[row]
            + secret.bits()[n + row / weights.length] * weights[row % weights.length]
            - secret.dot(masks.uniform(parameters.ring, n), n));
    Poly reduced = parameters.vectors(bodies.length).fromLongs(bodies);
    Arrays.fill(bodies, 0); // Their bits above q depend on the key.
    return reduced;
  }
}
