package org.polyring.schemes;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.rns.BasisExtension;
import org.polyring.sampling.Sampler;

/** RLWE encryption of a polynomial, under either key. Thread-safe. */
final class Encryption {
  static final int SEED_BYTES = 32;

  /** What the division by p needs at one level. */
  private record Plan(Ring ring, Ring extended, BasisExtension lift, BigInteger inverse) {}

  private final RlweParameters parameters;
  private final Ring special;
  private final long p;
  private final Map<Integer, Plan> plans = new ConcurrentHashMap<>();

  Encryption(RlweParameters parameters) {
    this.parameters = parameters;
    special = parameters.chain().special().limbs(0, 1);
    p = special.limbModuli()[0];
  }

  /** The uniform polynomial that a stored seed stands for. */
  static NttPoly mask(byte[] seed, Ring ring) {
    return Sampler.fromSeed(seed).uniformNtt(ring);
  }

  static byte[] readSeed(ByteBuffer fields) {
    byte[] seed = new byte[SEED_BYTES];
    fields.get(seed);
    return seed;
  }

  /** A fresh error in NTT form, which the caller wipes or overwrites. */
  static NttPoly error(Ring ring, Sampler sampler) {
    return consume(sampler.sample(NoiseModel.ERROR, ring), ring.zeroNtt());
  }

  /** Transforms a secret polynomial, and wipes it. */
  static NttPoly consume(Poly secret, NttPoly out) {
    secret.toNtt(out);
    secret.wipe();
    return out;
  }

  /** The ring of public keys: that of fresh ciphertexts, and the first special prime p. */
  Ring publicKeyRing() {
    return plan(parameters.freshLevel()).extended;
  }

  NoiseEstimate publicKeyNoise() {
    return parameters.noiseModel().fresh(p);
  }

  /** Writes (m + e - a·s, a), and returns the seed of a. */
  byte[] encrypt(Poly message, SecretKey key, List<NttPoly> out) {
    Ring ring = message.ring();
    NttPoly secret = key.in(ring);
    try (Sampler sampler = Sampler.create()) {
      byte[] seed = sampler.nextSeed();
      NttPoly mask = Sampler.fromSeed(seed).uniform(out.get(1));
      Poly error = sampler.sample(NoiseModel.ERROR, ring);
      mask.multiplySubtract(secret, consume(error.add(message, error), out.get(0)), out.get(0));
      return seed;
    }
  }

  /**
   * Writes round((u·key + e)/p) + (m, 0). The division leaves only a rounding error, which is four
   * bits less than that of an encryption modulo Q alone.
   */
  void encrypt(Poly message, PublicKey key, List<NttPoly> out) {
    Plan plan = plan(message.ring().limbCount() - 1);
    try (Sampler sampler = Sampler.create()) {
      Poly error = sampler.sample(NoiseModel.SECRET, plan.extended);
      NttPoly u = error.toNtt();
      Poly low = error.restrict(plan.ring);
      NttPoly product = special.zeroNtt();
      Poly remainder = special.zero();
      Poly lifted = plan.ring.zero();
      for (int i = 0; i < 2; i++) {
        // The remainder modulo p needs one limb alone. It joins e and m before their transform.
        NttPoly row = key.polynomials().get(i);
        sampler.sample(NoiseModel.ERROR, error);
        u.restrict(special).multiply(row.restrict(special), product).toCoefficients(remainder);
        remainder.add(error.restrict(special), remainder);
        low.subtract(plan.lift.apply(remainder, lifted), low);
        if (i == 0) {
          message.multiplyAdd(p, low, low);
        }
        NttPoly c = low.toNtt(out.get(i));
        u.restrict(plan.ring).multiplyAdd(row.restrict(plan.ring), c, c).multiply(plan.inverse, c);
      }
      List.of(error, remainder, lifted).forEach(Poly::wipe);
      List.of(u, product).forEach(NttPoly::wipe);
    }
  }

  private Plan plan(int level) {
    return plans.computeIfAbsent(level, l -> {
      Ring ring = parameters.ring(l);
      return new Plan(
          ring,
          ring.join(special),
          BasisExtension.of(special, ring),
          special.modulus().modInverse(ring.modulus()));
    });
  }
}
