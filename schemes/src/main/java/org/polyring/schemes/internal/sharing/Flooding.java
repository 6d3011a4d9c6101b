package org.polyring.schemes.internal.sharing;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlwePublicKey;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;

/** Hides something under fresh noise: how a result came about, or a secret key. Immutable. */
public final class Flooding {
  static final int MAX_BITS = 256;

  private final Rules rules;
  private final KeySpace space;

  public Flooding(Rules rules, KeySpace space) {
    this.rules = rules;
    this.space = space;
  }

  /** a plus a fresh encryption of zero. */
  public Value rerandomize(Arithmetic on, Value a, RlwePublicKey key) {
    Shape zero = zero(a.shape(), key);
    return on.add(
        a, on.encryptedZero(zero, () -> encrypt(rules.chain.ring(a.level()).zero(), key)));
  }

  /**
   * a plus a fresh encryption of zero, whose noise has a given deviation. That must be 2^bits times the
   * bound on the noise that it hides. The result's shape tells of the deviation, and not of that noise.
   */
  public Value flood(
      Arithmetic on, Value a, RlwePublicKey key, int bits, ToDoubleFunction<Shape> width) {
    Shape zero = zero(a.shape(), key);
    Shape hidden = rules.sum(a.shape(), zero).withScale(rules.usualScale(a.shape()));
    double deviationBits = width.applyAsDouble(hidden);
    double missing = noise(hidden, bits).deviationBits() - deviationBits;
    if (missing > 0) {
      throw new NoiseException(
          "at level %d there is no room for a flood of 2^%d times the noise"
              .formatted(a.level(), bits),
          rules.floodAdvice((int) Math.ceil(missing), bits));
    }
    NoiseEstimate noise = gaussian(deviationBits);
    // What it hides is over five times smaller, and so adds this little.
    Shape flooded = hidden.withNoise(noise.shift(0.03)).withUnseenBits(0);
    Shape result = rules.checked(flooded.withContents(rules.contentsOfFlooded(flooded)));
    Value sum = on.add(a, on.encryptedZero(zero, () -> encrypt(sample(noise, a.level()), key)));
    return on.relabel(sum, result);
  }

  private Shape zero(Shape like, RlwePublicKey key) {
    Checks.range("the level", like.level(), 0, rules.freshLevel());
    rules.keyed(like, 2, key.fingerprint());
    return rules
        .zero(like.level(), like.scale())
        .withKey(key.fingerprint())
        .withNoise(rules.publicKeyError());
  }

  private List<NttPoly> encrypt(Poly phase, RlwePublicKey key) {
    return space.encryption.encrypt(phase, key);
  }

  /** A Gaussian whose deviation is 2^bits times the bound on the noise of a. */
  public NoiseEstimate noise(Shape a, int bits) {
    double bound = rules.model.boundBits(a.noise().plusIndependent(rules.model.error()));
    return gaussian(bound + Checks.range("floodingBits", bits, 0, MAX_BITS));
  }

  private NoiseEstimate gaussian(double deviationBits) {
    if (deviationBits > Double.MAX_EXPONENT - Long.SIZE) {
      throw new IllegalArgumentException(
          "the noise is too wide to draw; go to a lower level first");
    }
    return rules.model.gaussian(deviationBits);
  }

  /** The shape of a under further noise, unless that drowns its values. */
  public Shape flooded(Shape a, NoiseEstimate noise, int spareFloodingBits) {
    return rules.checkedAfterFlooding(rules.noisier(a, noise), spareFloodingBits);
  }

  /** Fresh noise at a level, which the caller wipes. */
  public Poly sample(NoiseEstimate noise, int level) {
    try (Sampler sampler = Sampler.create()) {
      return sampler.sample(
          Distribution.gaussian(Math.pow(2, noise.deviationBits())), rules.chain.ring(level));
    }
  }
}
