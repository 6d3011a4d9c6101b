package org.polyring.schemes.internal.keys;

import java.util.Arrays;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;
import org.polyring.rns.BasisExtension;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.NoiseModel;

/**
 * The plans and keys that raise the modulus under a sparse secret, which keeps the overflow small
 * (Bossuat, Troncoso-Pastoriza and Hubaux, ePrint 2022/024). The only ciphertext ever made under that
 * secret is one key, modulo the lowest modulus and one special prime. Immutable and thread-safe.
 */
public final class Encapsulation {
  /** The weight of the sparse secret, as in that paper. */
  public static final int SPARSE_WEIGHT = 32;

  /** The largest modulus under which that paper's sets encrypt with the sparse secret. */
  private static final int SPARSE_MODULUS_BITS = 121;

  /** With a smaller special prime, the noise of the switch would reach the precision. */
  private static final int LEAST_SPECIAL_BITS = 49;

  private static final int MOST_SPECIAL_BITS = 60;

  public final KeySwitch toSparse;
  public final BasisExtension raise;
  public final KeySwitch toDense;

  /** From a level to the top of a chain. */
  public Encapsulation(Chain chain, int level) {
    // A bootstrap takes only values that are known to be small, so it can leave the guard behind.
    Ring lowest = chain.ring(level).limbs(chain.guard().length, chain.limbs(level));
    Ring top = chain.ring(chain.topLevel());
    int bits = specialBits(Bits.of(lowest.modulus()));
    long[] special = NttPrimes.find(lowest.degree(), bits, 1, 1, lowest.limbModuli());
    toSparse = KeySwitch.of(lowest, Ring.rns(lowest.degree(), special), lowest.limbCount());
    // What has just been raised is small, so it is its own single digit.
    toDense = KeySwitch.of(top, chain.plans().special(), top.limbCount());
    raise = BasisExtension.of(lowest, toDense.extendedRing());
  }

  /** The memory of the two keys, each of one digit. It is known without their plans. */
  public static long bytes(Chain chain, int level) {
    int toDense = chain.limbs(chain.topLevel()) + chain.special().primes().length;
    return chain.polynomialBytes(2L * (level + 2 + toDense));
  }

  /** The size of the special prime beside a lowest modulus. Refuses one that leaves no room. */
  public static int specialBits(double lowestBits) {
    int bits = (int) Math.min(MOST_SPECIAL_BITS, SPARSE_MODULUS_BITS - lowestBits);
    if (bits < LEAST_SPECIAL_BITS) {
      throw new IllegalArgumentException(
          "the lowest modulus has %d bits, but the sparse secret of bootstrapping allows %d; lower scaleBits, magnitudeBound or the range"
              .formatted((int) Math.ceil(lowestBits), SPARSE_MODULUS_BITS - LEAST_SPECIAL_BITS));
    }
    return bits;
  }

  /** The plans of the key to the sparse secret, and of the key back. */
  List<KeySwitch> plans() {
    return List.of(toSparse, toDense);
  }

  /** Draws a sparse secret, makes the two keys, and wipes it. */
  List<SwitchingKey> keys(long[] dense, Sampler sampler) {
    long[] sparse = sampler.sample(Distribution.fixedWeight(SPARSE_WEIGHT), dense.length);
    try {
      return List.of(key(toSparse, dense, sparse, sampler), key(toDense, sparse, dense, sampler));
    } finally {
      Arrays.fill(sparse, 0);
    }
  }

  private static SwitchingKey key(KeySwitch plan, long[] from, long[] to, Sampler sampler) {
    NttPoly source = Encryption.consume(plan.keyRing().fromLongs(from));
    NttPoly target = Encryption.consume(plan.keyRing().fromLongs(to));
    try {
      return SwitchingKey.generate(plan, source, target, sampler, NoiseModel.ERROR);
    } finally {
      source.wipe();
      target.wipe();
    }
  }
}
