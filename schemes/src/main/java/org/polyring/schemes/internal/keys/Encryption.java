package org.polyring.schemes.internal.keys;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.rns.BasisExtension;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;

/** RLWE encryption of a polynomial, under either key. Thread-safe. */
public final class Encryption {
  public static final int SEED_BYTES = 32;

  /** What the division by the first special prime p needs at one level. */
  private record Plan(Ring ring, Ring special, BasisExtension lift, BigInteger inverse) {
    Ring extended() {
      return ring.join(special);
    }
  }

  private final Chain chain;
  private final int freshLevel;
  private final Map<Integer, Plan> plans = new ConcurrentHashMap<>();

  Encryption(Chain chain, int freshLevel) {
    this.chain = chain;
    this.freshLevel = freshLevel;
  }

  /** The uniform polynomial that a stored seed stands for. */
  public static NttPoly mask(byte[] seed, Ring ring) {
    return Sampler.fromSeed(seed).uniformNtt(ring);
  }

  public static byte[] newSeed() {
    try (Sampler sampler = Sampler.create()) {
      return sampler.nextSeed();
    }
  }

  public static byte[] readSeed(ByteBuffer fields) {
    byte[] seed = new byte[SEED_BYTES];
    fields.get(seed);
    return seed;
  }

  /** A fresh error in NTT form, which the caller wipes or overwrites. */
  public static NttPoly error(Ring ring, Sampler sampler) {
    return consume(sampler.sample(NoiseModel.ERROR, ring));
  }

  /** Transforms a secret polynomial, and wipes it. */
  public static NttPoly consume(Poly secret) {
    NttPoly evaluations = secret.toNtt();
    secret.wipe();
    return evaluations;
  }

  /** The ring of public keys: that of fresh ciphertexts, and p. */
  public Ring publicKeyRing() {
    return plan(freshLevel).extended();
  }

  /** (m + e - a·s, a), for the a of a new seed. It wipes the message. */
  public static List<NttPoly> encrypt(Poly message, byte[] seed, Secret secret) {
    Ring ring = message.ring();
    try (Sampler sampler = Sampler.create()) {
      return secret.in(ring, s -> {
        NttPoly mask = mask(seed, ring);
        Poly error = sampler.sample(NoiseModel.ERROR, ring);
        NttPoly body = consume(error.add(message, error));
        return List.of(mask.multiplySubtract(s, body, body), mask);
      });
    } finally {
      message.wipe();
    }
  }

  /**
   * round((u·key + e)/p) + (m, 0). The division leaves only a rounding error, which is four bits less
   * than that of an encryption modulo Q alone. It wipes the message.
   */
  public List<NttPoly> encrypt(Poly message, RlwePublicKey key) {
    try (Sampler sampler = Sampler.create()) {
      return encrypt(message, key, sampler);
    }
  }

  /** The same with a sampler's randomness, which must be secret and serve no other message or key. */
  public List<NttPoly> encrypt(Poly message, RlwePublicKey key, Sampler sampler) {
    Plan plan = plan(chain.level(message.ring().limbCount()));
    Ring special = plan.special;
    List<NttPoly> parts = new ArrayList<>();
    Poly error = sampler.sample(NoiseModel.SECRET, plan.extended());
    NttPoly u = error.toNtt();
    Poly low = error.restrict(plan.ring);
    NttPoly product = special.zeroNtt();
    Poly remainder = special.zero();
    Poly lifted = plan.ring.zero();
    for (NttPoly row : key.polynomials()) {
      // The remainder modulo p needs one limb alone. It joins e and m before their transform.
      sampler.sample(NoiseModel.ERROR, error);
      u.restrict(special).multiply(row.restrict(special), product).toCoefficients(remainder);
      remainder.add(error.restrict(special), remainder);
      low.subtract(plan.lift.apply(remainder, lifted), low);
      if (parts.isEmpty()) {
        message.multiplyAdd(special.limbModuli()[0], low, low);
      }
      NttPoly c = low.toNtt();
      u.restrict(plan.ring).multiplyAdd(row.restrict(plan.ring), c, c);
      parts.add(c.multiply(plan.inverse, c));
    }
    List.of(message, error, remainder, lifted).forEach(Poly::wipe);
    List.of(u, product).forEach(NttPoly::wipe);
    return List.copyOf(parts);
  }

  private Plan plan(int level) {
    return plans.computeIfAbsent(level, l -> {
      Ring ring = chain.ring(l);
      Ring special = chain.plans().special().limbs(0, 1);
      return new Plan(
          ring,
          special,
          BasisExtension.of(special, ring),
          special.modulus().modInverse(ring.modulus()));
    });
  }
}
