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
 * what one seed gives, in the order in which {@link KeyExpansion} draws them again.
 */
final class KeyGeneration {
  private final Secret secret;
  private final TfheParameters parameters;
  private final Sampler errors;
  private final Sampler masks;

  private KeyGeneration(TfheParameters parameters, Secret secret, Sampler errors, byte[] seed) {
    this.parameters = parameters;
    this.secret = secret;
    this.errors = errors;
    masks = Sampler.fromSeed(seed);
  }

  static TfheEvaluationKeys evaluationKeys(TfheSecretKey key, Sampler sampler) {
    TfheParameters parameters = key.parameters();
    TfheEvaluationKeys.requireHeap(parameters);
    try (Secret secret = key.borrow()) {
      byte[] seed = sampler.nextSeed();
      var generation = new KeyGeneration(parameters, secret, sampler, seed);
      List<Poly> rotation = generation.rotationBodies();
      Poly keySwitch = generation.switchBodies();
      return new TfheEvaluationKeys(parameters, key.fingerprint(), seed, rotation, keySwitch);
    }
  }

  /** For each bit of the LWE key, each s in the GLWE key and then 1, and each weight: their product. */
  private List<Poly> rotationBodies() {
    Ring ring = parameters.ring;
    List<Poly> parts = new ArrayList<>();
    for (int j = 0; j < parameters.rank(); j++) {
      parts.add(ring.zero());
      System.arraycopy(secret.longKey, j * ring.degree(), parts.get(j).array(0), 0, ring.degree());
    }
    List<PreparedPoly> key = parts.stream().map(Poly::prepare).toList();
    parts.add(ring.constant(1));
    Distribution noise = parameters.gaussian(parameters.set.glwe.deviation());
    long[] weights =
        parameters.set.glwe.decomposition().negative(parameters.torus).vector();
    Poly term = ring.zero();
    List<Poly> bodies = new ArrayList<>();
    for (int i = 0; i < parameters.lweDimension(); i++) {
      for (Poly part : parts) {
        for (long weight : weights) {
          Poly body = errors.sample(noise, ring);
          body.add(part.multiply(secret.shortKey[i] * weight, term), body);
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

  /** For each coefficient that only the GLWE key has, and each weight: their product. */
  private Poly switchBodies() {
    int n = parameters.lweDimension(), shared = parameters.sharedBits();
    long[] weights =
        parameters.set.lwe.decomposition().balanced(parameters.torus).vector();
    long[] bodies =
        errors.sample(parameters.gaussian(parameters.set.lwe.deviation()), parameters.switchRows());
    Arrays.setAll(
        bodies,
        row -> bodies[row]
            + secret.longKey[shared + row / weights.length] * weights[row % weights.length]
            - Secret.dot(secret.shortKey, masks.uniform(parameters.ring, n)));
    Poly reduced = parameters.vectors(bodies.length).fromLongs(bodies);
    Arrays.fill(bodies, 0); // Their bits above q depend on the key.
    return reduced;
  }
}
