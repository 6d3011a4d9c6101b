package org.polyring.schemes.internal.base;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.Parameters;
import org.polyring.schemes.ParametersBuilder;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.rules.Intervals;

/** Collects the settings that all schemes have into a {@link Request}. */
public abstract class BaseBuilder<B extends ParametersBuilder<B, P>, P extends RlweParameters>
    implements ParametersBuilder<B, P> {
  private int degree;
  private boolean insecure;
  private int slots;
  private int depth = -1;
  private long[] primes = {};
  private long[] specialPrimes = {};
  private int limbsPerDigit;
  private int securityBits = 128;
  private @Nullable Range inputRange;
  private double failureProbability;
  private int parties = 1;
  private @Nullable Executor executor;

  private boolean followsSeal;

  protected abstract B self();

  /** Takes SEAL's slots and rotations. */
  public final B followSeal() {
    followsSeal = true;
    return self();
  }

  protected final boolean hasParties() {
    return parties > 1;
  }

  /** The argument has the scheme's own part of {@link Request#formerSettings}. */
  protected final Request request(String formerSettings) {
    boolean chosen = failureProbability == 0;
    var security = new Security(
        insecure ? 0 : securityBits,
        chosen ? Security.FAILURE_PROBABILITY : failureProbability,
        parties);
    return new Request(
        degree,
        slots,
        depth,
        primes,
        specialPrimes,
        limbsPerDigit,
        inputRange,
        security,
        executor,
        formerSettings + (chosen ? ".failureProbability(0x1p-40)" : ""),
        followsSeal);
  }

  @Override
  public final B inputRange(double low, double high) {
    inputRange = Intervals.declared(low, high);
    return self();
  }

  @Override
  public final B depth(int depth) {
    this.depth = Checks.range("depth", depth, 0, Request.MAX_PRIMES - 1);
    return self();
  }

  @Override
  public final B slots(int slots) {
    this.slots = Checks.range("slots", slots, 1, Request.MAX_DEGREE);
    return self();
  }

  @Override
  public final B securityBits(int bits) {
    Parameters.maxModulusBits2024(Request.MIN_SECURE_DEGREE, bits); // Refuses any other level.
    securityBits = bits;
    return self();
  }

  @Override
  public final B degree(int degree) {
    this.degree =
        Checks.powerOfTwo("degree", degree, Request.MIN_SECURE_DEGREE, Request.MAX_DEGREE);
    insecure = false;
    return self();
  }

  @Override
  public final B insecureDegree(int degree) {
    this.degree = Checks.powerOfTwo("degree", degree, 8, Request.MAX_DEGREE);
    insecure = true;
    return self();
  }

  @Override
  public final B primes(long... primes) {
    Checks.range("the number of primes", primes.length, 1, Request.MAX_PRIMES);
    this.primes = primes.clone();
    return self();
  }

  @Override
  public final B specialPrimes(long... primes) {
    Checks.range("the number of special primes", primes.length, 1, Request.MAX_PRIMES);
    specialPrimes = primes.clone();
    return self();
  }

  @Override
  public final B limbsPerDigit(int limbs) {
    limbsPerDigit = Checks.range("limbsPerDigit", limbs, 1, Request.MAX_PRIMES);
    return self();
  }

  @Override
  public final B failureProbability(double probability) {
    if (!(probability >= 0x1p-256 && probability <= 0x1p-10)) {
      throw new IllegalArgumentException(
          "failureProbability is " + probability + ", but must be from 2^-256 to 2^-10");
    }
    failureProbability = probability;
    return self();
  }

  @Override
  public final B parties(int parties) {
    this.parties = Checks.range("parties", parties, 1, 1024);
    return self();
  }

  @Override
  public final B executor(Executor executor) {
    this.executor = requireNonNull(executor, "executor");
    return self();
  }
}
