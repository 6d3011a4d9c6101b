package org.polyring.schemes.internal.bootstrap;

import java.util.Arrays;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;
import org.polyring.rns.BasisExtension;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Distribution;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/**
 * Raises the modulus under a sparse secret, which keeps the overflow small (Bossuat,
 * Troncoso-Pastoriza and Hubaux, ePrint 2022/024). The only ciphertext ever made under that secret
 * is one key, modulo the lowest modulus and one special prime. Immutable and thread-safe.
 */
public final class Encapsulation {
  /** With a smaller special prime, the noise of the switch would reach the precision. */
  private static final int LEAST_SPECIAL_BITS = 49;

  private static final int MOST_SPECIAL_BITS = 60;

  private final KeySwitch toSparse;
  private final KeySwitch toDense;
  private final BasisExtension raise;

  /** From the first limbs of a chain to all of them. */
  public Encapsulation(ModulusChain chain, int limbs) {
    Ring lowest = chain.ring(limbs);
    int bits = specialBits(Bits.of(lowest.modulus()));
    long[] special = NttPrimes.find(lowest.degree(), bits, 1, 1, lowest.limbModuli());
    toSparse = KeySwitch.of(lowest, Ring.rns(lowest.degree(), special), limbs);
    // What has just been raised is small, so it is its own single digit.
    toDense = KeySwitch.of(chain.ring(chain.limbCount()), chain.special(), chain.limbCount());
    raise = BasisExtension.of(lowest, toDense.extendedRing());
  }

  /** The size of the special prime beside a lowest modulus. Refuses one that leaves no room. */
  public static int specialBits(double lowestBits) {
    int bits = (int) Math.min(MOST_SPECIAL_BITS, Budget.SPARSE_MODULUS_BITS - lowestBits);
    if (bits < LEAST_SPECIAL_BITS) {
      throw new IllegalArgumentException(
          "the lowest modulus has %d bits, but the sparse secret of bootstrapping allows %d; lower scaleBits, magnitudeBound or the range"
              .formatted(
                  (int) Math.ceil(lowestBits), Budget.SPARSE_MODULUS_BITS - LEAST_SPECIAL_BITS));
    }
    return bits;
  }

  /** The plans of the key to the sparse secret, and of the key back. */
  public List<KeySwitch> plans() {
    return List.of(toSparse, toDense);
  }

  /** Draws a sparse secret, makes the two keys, and wipes it. */
  public List<SwitchingKey> keys(Poly secret, Sampler sampler, Distribution noise) {
    long[] dense = secret.limbs(0, 1).toCenteredLongs();
    long[] sparse = sampler.sample(Distribution.fixedWeight(Budget.SPARSE_WEIGHT), dense.length);
    try {
      return List.of(
          key(toSparse, dense, sparse, sampler, noise),
          key(toDense, sparse, dense, sampler, noise));
    } finally {
      Arrays.fill(dense, 0);
      Arrays.fill(sparse, 0);
    }
  }

  private static SwitchingKey key(
      KeySwitch plan, long[] from, long[] to, Sampler sampler, Distribution noise) {
    NttPoly source = transform(from, plan.keyRing());
    NttPoly target = transform(to, plan.keyRing());
    try {
      return SwitchingKey.generate(plan, source, target, sampler, noise);
    } finally {
      source.wipe();
      target.wipe();
    }
  }

  private static NttPoly transform(long[] secret, Ring ring) {
    Poly coefficients = ring.fromLongs(secret);
    NttPoly evaluations = coefficients.toNtt();
    coefficients.wipe();
    return evaluations;
  }

  /**
   * The ciphertext at the top of the chain, whose phase is {@code after} times the sum of a small
   * multiple of the lowest modulus and {@code before} times the phase of x.
   */
  List<NttPoly> raise(List<NttPoly> x, long before, long after, EvaluationKeys keys, Lease lease) {
    List<NttPoly> low = x.stream().map(part -> part.multiply(before)).toList();
    List<NttPoly> sparse = toSparse.apply(low.get(1), keys.bootstrappingKeys().get(0));
    sparse.get(0).add(low.get(0), sparse.get(0));
    Ring top = toDense.outputRing();
    List<NttPoly> high = sparse.stream()
        .map(part -> raise.apply(part, lease.take(toDense.extendedRing())))
        .map(part -> after == 1 ? part : part.multiply(after, part))
        .toList();
    List<NttPoly> dense = lease.divide(
        toDense.multiply(
            high.subList(1, 2),
            keys.bootstrappingKeys().get(1),
            lease.take(toDense.extendedRing(), 2)),
        top.limbCount());
    dense.get(0).add(high.get(0).restrict(top), dense.get(0));
    lease.release(high);
    return dense;
  }
}
