package org.polyring.schemes.tfhe;

import org.apache.commons.math3.analysis.solvers.BisectionSolver;
import org.apache.commons.math3.special.Erf;

/**
 * The variances of TFHE's noise, with the torus as the unit. They are averages over keys, take
 * digits as uniform and independent, and take each sum as Gaussian.
 */
final class NoiseFormula {
  /** Measured: the FFT's error variance over the product's, for each bit of N. */
  private static final double FFT_ERROR = 1.5 * 0x1p-106;

  /** Of an encryption. */
  final double fresh;

  /** Of an encryption with the public key. */
  final double publicKey;

  /** Of a bootstrap's result. */
  final double bootstrapped;

  /** What a bootstrap adds before it looks its input up. */
  final double entry;

  /** What a ciphertext at rest gains on its way to the short key. */
  private final double toShortKey;

  /** The words' rounding errors in a centred switch, each of which counts a quarter. */
  private final double centredRoundings;

  /** So many deviations are passed with the failure probability. */
  private final double tail;

  NoiseFormula(Settings settings) {
    ParameterSet set = settings.set();
    int n = settings.lweDimension(), degree = settings.degree();
    ParameterSet.Lwe lwe = set.lwe;
    ParameterSet.Glwe glwe = set.glwe;
    // The bits of the long key that are not the short key's, and are switched.
    int rest = glwe.rank() * degree - set.sharedBits(n);
    // The ones in the short key, and the squared norm of the long key with the body's 1.
    double weight = n / (lwe.blockSize() + 1.0),
        norm = set.sharedBits(n) / (lwe.blockSize() + 1.0) + rest / 2.0 + 1;

    double digits = (glwe.rank() + 1.0) * glwe.levels() * degree * digitSquare(glwe.baseBits());
    double fft = FFT_ERROR * Integer.numberOfTrailingZeros(degree) / 12 * norm;
    double products = n * digits * (square(glwe.deviation()) + fft)
        + weight * norm * rounding(glwe.baseBits() * glwe.levels());
    // A block multiplies by x^k - 1 after the product, and so doubles its variance.
    double rotation = lwe.blockSize() == 1 ? products : 2 * products;

    double keySwitch =
        rest * (lwe.levels() * digitSquare(lwe.baseBits()) + 0.25) * square(lwe.deviation())
            + rest / 2.0 * rounding(lwe.baseBits() * lwe.levels());
    centredRoundings = n / 4.0;
    double roundings = set.centresModulusSwitch() ? centredRoundings : weight + 1;
    double modulusSwitch = roundings * rounding(Integer.numberOfTrailingZeros(2 * degree));

    fresh = square(set.switchesFirst ? glwe.deviation() : lwe.deviation());
    publicKey = (glwe.rank() * degree / 2.0 + norm) * square(glwe.deviation());
    bootstrapped = set.switchesFirst ? rotation : rotation + keySwitch;
    toShortKey = set.switchesFirst ? keySwitch : 0;
    entry = toShortKey + modulusSwitch;
    tail = new BisectionSolver()
        .solve(
            100, z -> Math.log(Erf.erfc(z / Math.sqrt(2)) / settings.failureProbability()), 1, 30);
  }

  /** What a compact result gains, with words of so many bits. */
  double compaction(int bits) {
    return toShortKey + centredRoundings * rounding(bits);
  }

  /** The mean square of a uniform signed digit. A balanced top digit has 1/4 more. */
  private static double digitSquare(int baseBits) {
    return (Math.scalb(1.0, 2 * baseBits) + 2) / 12;
  }

  /** The variance of rounding to so many bits. */
  private static double rounding(int bits) {
    return Math.scalb(1.0, -2 * bits) / 12;
  }

  private static double square(double x) {
    return x * x;
  }

  /** Whether noise of this variance stays within the margin. */
  boolean survives(double variance, double margin) {
    return tail * Math.sqrt(variance) <= margin;
  }

  /** The largest deviation that still does inside a bootstrap. */
  double room(double margin) {
    return Math.sqrt(square(margin / tail) - entry);
  }

  /** Whether noise of this variance does inside a bootstrap. */
  boolean survivesLookup(double variance, double margin) {
    return survives(variance + entry, margin);
  }
}
