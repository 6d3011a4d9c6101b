package org.polyring.schemes;

import java.nio.ByteBuffer;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.Ciphertext.Shape;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Fingerprints;

/** The steps that hide something under fresh noise: how a result came about, or a party's secret. */
final class Flooding<C extends Ciphertext> {
  static final int MAX_BITS = 256;

  private final Steps<C> steps;
  private final RlweParameters parameters;

  Flooding(Steps<C> steps) {
    this.steps = steps;
    this.parameters = steps.parameters();
  }

  /** a plus a fresh encryption of zero. */
  C rerandomize(C a, PublicKey key) {
    parameters.requireOwn("the public key", key.parameters());
    int level = Checks.range("the level", steps.shape(a).level(), 0, parameters.freshLevel());
    if (a.size() != 2) {
      throw new IllegalArgumentException("the ciphertext must be relinearized first");
    }
    Encryption encryption = parameters.encryption.get();
    C zero = steps.newCiphertext();
    Shape shape = new Shape(key.fingerprint(), 2, level, a.scale(), encryption.publicKeyNoise());
    encryption.encrypt(parameters.ring(level).zero(), key, zero.reshape(shape));
    return steps.add(a, zero, zero);
  }

  /** a, with noise of 2^bits times the bound on its own. */
  C flood(C a, int bits) {
    C out = withRoom(a, noise(a, bits));
    NttPoly noise = sample(a, bits), body = out.polynomials().get(0);
    body.add(noise, body);
    noise.wipe();
    return out;
  }

  /** c1·s + noise, for a party's s. */
  Share decryptionShare(C a, SecretKey key, int bits) {
    parameters.requireOwn("the secret key", key.parameters());
    long topic = topic(a);
    requireRoom(a, jointNoise(a, bits));
    NttPoly share = sample(a, bits);
    a.polynomials().get(1).multiplyAdd(key.in(share.ring()), share, share);
    return new Share(parameters, key.fingerprint(), topic, bits, List.of(List.of(share)));
  }

  /** A ciphertext whose c0 is the phase of a, under the noise of all the shares. */
  C combine(C a, List<Share> shares) {
    long joint = Share.jointFingerprint(parameters, shares, topic(a), "this ciphertext");
    Fingerprints.require("the shares add up to secret key", joint, a.fingerprint());
    int bits = shares.stream().mapToInt(share -> share.floodingBits).max().orElseThrow();
    C out = withRoom(a, jointNoise(a, bits));
    NttPoly body = out.polynomials().get(0);
    body.add(Share.sum(shares, 0, body.ring(), 1).get(0), body);
    return out;
  }

  /** Names a ciphertext by its level and the first limb of its mask. */
  private long topic(C a) {
    if (steps.shape(a).size() != 2) {
      throw new IllegalArgumentException("the ciphertext must be relinearized first");
    }
    long[] limb = a.polynomials().get(1).array(0);
    ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (limb.length + 1));
    bytes.asLongBuffer().put(a.level()).put(limb);
    return Fingerprints.of(bytes.array());
  }

  private C withRoom(C a, NoiseEstimate added) {
    Shape flooded = requireRoom(a, added);
    C out = steps.copy(a, steps.newCiphertext());
    out.reshape(flooded);
    return out;
  }

  private Shape requireRoom(C a, NoiseEstimate added) {
    NoiseEstimate noise = a.noise().plusIndependent(added);
    steps.checkFlooded(noise, a.scale());
    return steps.checked(a.shape().withNoise(noise));
  }

  private NoiseEstimate jointNoise(C a, int bits) {
    return noise(a, bits).shift(Bits.of((double) parameters.parties()) / 2);
  }

  private NoiseEstimate noise(C a, int bits) {
    NoiseModel model = parameters.noiseModel();
    double bound = model.boundBits(steps.shape(a).noise().plusIndependent(model.error()));
    double deviation = bound + Checks.range("floodingBits", bits, 0, MAX_BITS);
    if (deviation > Double.MAX_EXPONENT - Long.SIZE) {
      throw new IllegalArgumentException(
          "the noise is too wide to draw; go to a lower level first");
    }
    return model.gaussian(deviation);
  }

  private NttPoly sample(C a, int bits) {
    Distribution gaussian = Distribution.gaussian(Math.pow(2, noise(a, bits).deviationBits()));
    try (Sampler sampler = Sampler.create()) {
      Poly noise = sampler.sample(gaussian, parameters.ring(a.level()));
      return Encryption.consume(noise, noise.ring().zeroNtt());
    }
  }
}
