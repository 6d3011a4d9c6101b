package org.polyring.schemes.internal.chain;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.encoding.Rotations;
import org.polyring.internal.Lazy;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.Rescale;
import org.polyring.schemes.internal.Bits;
import org.polyring.schemes.internal.Checks;

/**
 * The moduli of all levels, with their rings and plans, which are made on first use. This is the one
 * place that turns a level into a count of limbs. Immutable and thread-safe.
 */
public final class Chain {
  /** The slot order of Lattigo and OpenFHE. */
  public static final int GENERATOR = 5;

  private static final int SEAL_GENERATOR = 3;

  private record Division(int from, int to) {}

  private final int degree;

  /** All of Q: first the guard primes, which no level drops, and then one for each level. */
  private final long[] primes;

  private final int guardCount;
  private final SpecialPrimes special;
  private final Rotations rotations;
  private final double[] modulusBits;

  /** For each limb, the root of the sum of the squared moduli of the digits up to it, over P. */
  private final double[] digitBits;

  private final Lazy<ModulusChain> plans;
  private final Map<Division, Rescale> divisions = new ConcurrentHashMap<>();

  Chain(int degree, long[] primes, int guardCount, SpecialPrimes special, Request request) {
    this.degree = degree;
    this.primes = primes.clone();
    this.guardCount = guardCount;
    this.special = special;
    rotations = Rotations.of(degree, request.followsSeal() ? SEAL_GENERATOR : GENERATOR);
    modulusBits = new double[primes.length];
    digitBits = new double[primes.length];
    for (int limb = 0; limb < primes.length; limb++) {
      int first = limb - limb % special.limbsPerDigit();
      double last = Bits.ofProduct(primes, first, limb + 1) - special.bits();
      modulusBits[limb] = Bits.ofProduct(primes, 0, limb + 1);
      digitBits[limb] = first == 0 ? last : Bits.hypot(digitBits[first - 1], last);
    }
    plans = new Lazy<>(() -> newPlans(request.executor()));
  }

  private ModulusChain newPlans(@Nullable Executor executor) {
    ModulusChain plain = ModulusChain.of(
        Ring.rns(degree, primes), Ring.rns(degree, special.primes()), special.limbsPerDigit());
    return executor == null ? plain : plain.withExecutor(executor);
  }

  public int degree() {
    return degree;
  }

  public Rotations rotations() {
    return rotations;
  }

  /** The Galois element that rotates by one slot. */
  public int generator() {
    return rotations.element(1);
  }

  /**
   * Whether slots and rotations are SEAL's: the generator is 3, the slots are all that the ring has or
   * else one, and a step without a key is made of powers of two.
   */
  public boolean followsSeal() {
    return generator() == SEAL_GENERATOR;
  }

  public SpecialPrimes special() {
    return special;
  }

  public int topLevel() {
    return level(primes.length);
  }

  public int requireLevel(int level) {
    return Checks.range("level", level, 0, topLevel());
  }

  /** The limbs of a ciphertext at a level. */
  public int limbs(int level) {
    return guardCount + requireLevel(level) + 1;
  }

  /** The level that has so many limbs. */
  public int level(int limbs) {
    return limbs - 1 - guardCount;
  }

  /** The prime of each level. */
  public long[] primes() {
    return Arrays.copyOfRange(primes, guardCount, primes.length);
  }

  /** The primes under level 0. */
  public long[] guard() {
    return Arrays.copyOf(primes, guardCount);
  }

  public long prime(int level) {
    return primes[limbs(level) - 1];
  }

  /** The product of the primes that go between a level and one no higher. */
  public double divisor(int from, int to) {
    BigInteger product = BigInteger.ONE;
    for (int level = from; level > to; level--) {
      product = product.multiply(BigInteger.valueOf(prime(level)));
    }
    return product.doubleValue();
  }

  public double modulusBits(int level) {
    return modulusBits[limbs(level) - 1];
  }

  /** The size of a level's digits over P, which sets the noise of a key switch. */
  public double digitBits(int level) {
    return digitBits[limbs(level) - 1];
  }

  public int digitCount(int level) {
    return (limbs(level) - 1) / special.limbsPerDigit() + 1;
  }

  /** The memory of one evaluation key for a level. */
  public long keyBytes(int level) {
    return polynomialBytes(2L * digitCount(level) * (limbs(level) + special.primes().length));
  }

  /** The memory of so many limbs. */
  public long polynomialBytes(long limbs) {
    return limbs * degree * Long.BYTES;
  }

  public ModulusChain plans() {
    return plans.get();
  }

  public Ring ring(int level) {
    return plans().ring(limbs(level));
  }

  public KeySwitch keySwitch(int level) {
    return plans().keySwitch(limbs(level));
  }

  /** The division from a level to a lower one, with one rounding. */
  public Rescale rescale(int from, int to) {
    return from - to == 1
        ? plans().rescale(limbs(from))
        : divisions.computeIfAbsent(
            new Division(from, to), key -> Rescale.of(ring(from), from - to));
  }
}
