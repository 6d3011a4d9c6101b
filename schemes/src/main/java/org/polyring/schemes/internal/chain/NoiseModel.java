package org.polyring.schemes.internal.chain;

import org.polyring.sampling.Distribution;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Bits;

/**
 * The noise that each basic step adds, for uniform ternary secrets and binomial errors.
 *
 * <p>It rests on the usual heuristic, that a sum of many terms is Gaussian and that masks are uniform
 * (Gentry, Halevi and Smart, "Homomorphic evaluation of the AES circuit", 2012). It is no proof.
 * Immutable.
 */
public final class NoiseModel {
  public static final Distribution SECRET = Distribution.ternary();

  /** SEAL's error, of deviation 3.24: just above the 3.2 that the security tables assume. */
  public static final Distribution ERROR = Distribution.binomial(21);

  private static final int STATISTICAL_BITS = 30;
  private static final double ERROR_VARIANCE = 10.5;

  private final int degree;
  private final int parties;
  private final double failureProbability;

  public NoiseModel(int degree, Security security) {
    this.degree = degree;
    this.parties = security.parties();
    this.failureProbability = security.failureProbability();
  }

  public int degree() {
    return degree;
  }

  /** A bound on all N coefficients of the error, but for the failure probability. */
  public double boundBits(NoiseEstimate noise) {
    // A Gaussian exceeds k deviations with probability below 2·exp(-k²/2).
    return noise.deviationBits() + Bits.of(2 * tail(2.0 * degree)) / 2;
  }

  /**
   * The flooding bits that give s = 30 bits of statistical security to one decryption. The deviation
   * must be sqrt(24N)·2^(s/2) times the bound on the error (Li, Micciancio, Schultz and Sorrell, 2022).
   */
  public int floodingBits() {
    return (int) Math.ceil((STATISTICAL_BITS + Bits.of(24.0 * degree)) / 2);
  }

  /** The room that the shares of all parties take, when they flood by {@link #floodingBits}. */
  public int sharingBits() {
    double bound = boundBits(gaussian(0));
    return parties == 1 ? 0 : (int) Math.ceil(floodingBits() + bound + Bits.of(parties) / 2);
  }

  /** The error of rounding each of so many polynomials, as a rescale does. */
  public NoiseEstimate rounding(int size) {
    // Each further power of s is charged at its largest slot.
    double extra = Math.max(0, size - 2) * Bits.of(weight() * tail(degree / 2.0)) / 2;
    return product(Bits.of((1 + weight()) / 12) / 2).shift(extra);
  }

  /** The error of an encryption under a public key, which is made modulo Q·p and divided by p. */
  public NoiseEstimate fresh() {
    return rounding(2);
  }

  /** An error with independent Gaussian coefficients. */
  public NoiseEstimate gaussian(double deviationBits) {
    // The squared slots are exponential, of mean N·σ².
    return new NoiseEstimate(
        deviationBits, deviationBits + Bits.of(degree * tail(degree / 2.0)) / 2);
  }

  /** The error of an encryption under the secret key. */
  public NoiseEstimate error() {
    return gaussian(Bits.of(ERROR_VARIANCE) / 2);
  }

  /** The error of an encryption under a public key, with the part that p has divided. */
  public NoiseEstimate fresh(long p) {
    double variance = ERROR_VARIANCE * (1 + 2 * weight());
    return fresh().plusIndependent(product(Bits.of(variance) / 2 - Bits.of((double) p)));
  }

  /** The error of a key switch, where the root of the sum of the squared digit moduli is 2^bits·P. */
  public NoiseEstimate keySwitch(double bits) {
    double deviation = Bits.of(ERROR_VARIANCE * parties * degree / 12) / 2;
    return rounding(2).plusIndependent(product(deviation + bits));
  }

  /** How much noisier than the others a relinearization key is, if several parties made it. */
  public double relinearizationBits() {
    return parties == 1 ? 0 : Bits.of(2 * weight() + 2) / 2;
  }

  /** An error that is the product of two Gaussian polynomials. */
  private NoiseEstimate product(double deviationBits) {
    // A slot exceeds x times its deviation with probability near sqrt(πx)·exp(-2x).
    double crest = tail(degree / 2.0) / 2 + 1;
    return new NoiseEstimate(deviationBits, deviationBits + Bits.of(degree) / 2 + Bits.of(crest));
  }

  /** The expected squared norm of the secret. */
  private double weight() {
    return 2.0 / 3 * degree * parties;
  }

  /** The x at which one of so many events of probability exp(-x) is as likely as a failure. */
  private double tail(double events) {
    return StrictMath.log(events / failureProbability);
  }
}
