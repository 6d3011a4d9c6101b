package org.polyring.bench;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.apache.commons.math3.stat.inference.TTest;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.NttPrimes;

/**
 * A fixed-against-random timing test. It times products whose secret operand is, by the toss of a
 * coin, either zero or uniform, and compares the two classes with Welch's t.
 *
 * <p>A large |t| shows that time depends on the secret. A small one shows only that these samples,
 * on this JVM and processor, did not reveal it.
 */
public final class TimingLeak {
  /** The customary threshold: chance alone passes it about once in 150,000 tests. */
  private static final double THRESHOLD = 4.5;

  private static final int DEGREE = 1024;
  private static final int POOL = 32;
  private static final long WARM_UP_NANOS = 2_000_000_000L;

  /** Interrupts make a long tail that drowns small differences, so it is also cut off. */
  private static final double[] PERCENTILES = {50, 90, 100};

  private final SplittableRandom random = new SplittableRandom(1);
  private final int samples;

  private TimingLeak(int samples) {
    this.samples = samples;
  }

  /** Takes the number of samples for each ring, 100,000 by default. Prints a Markdown table. */
  public static void main(String[] args) {
    var test = new TimingLeak(args.length == 0 ? 100_000 : Integer.parseInt(args[0]));
    System.out.println("| Modulus | Zero (ns) | Random (ns) | Largest t | Difference found |");
    System.out.println("|---|---|---|---|---|");
    for (int bits : new int[] {50, 60, 63}) {
      test.run(bits + "-bit prime", Ring.negacyclic(DEGREE, Inputs.prime(DEGREE, bits)));
    }
    test.run("3329", Ring.negacyclic(256, 3329));
    test.run("2^64", Ring.negacyclic(DEGREE, BigInteger.TWO.pow(64)));
    test.run("2^61-1", Ring.negacyclic(DEGREE, (1L << 61) - 1));
    test.run("RNS, 3 limbs", Ring.rns(DEGREE, NttPrimes.find(DEGREE, 50, 3)));
    test.run("109 bits (variable-time control)", Ring.negacyclic(64, Inputs.widePrime(109)));
  }

  private void run(String name, Ring ring) {
    // Both classes have a pool and are copied to one buffer, so that they meet the caches alike.
    var pools = new Poly[2][POOL];
    for (int i = 0; i < POOL; i++) {
      pools[0][i] = ring.zero();
      pools[1][i] = ring.zero();
      Inputs.poly(ring, i).copyTo(pools[1][i]);
    }
    Poly secret = ring.zero();
    Poly known = Inputs.poly(ring, POOL);
    Poly out = ring.zero();
    int[] classes = random.ints(samples, 0, 2).toArray();
    var nanos = new double[samples];
    long measureFrom = System.nanoTime() + WARM_UP_NANOS;
    for (int i = 0, turn = 0; i < samples; turn++) {
      pools[classes[turn % samples]][turn % POOL].copyTo(secret);
      long start = System.nanoTime();
      secret.multiply(known, out);
      nanos[turn % samples] = (double) (System.nanoTime() - start);
      if (start > measureFrom) {
        i++;
      }
    }
    report(name, classes, nanos);
  }

  private static void report(String name, int[] classes, double[] nanos) {
    double t = Arrays.stream(PERCENTILES)
        .map(p -> Math.abs(welch(classes, nanos, p)))
        .max()
        .orElseThrow();
    SummaryStatistics[] typical = split(classes, nanos, 90);
    System.out.printf(
        "| %s | %.0f | %.0f | %.1f | %s |%n",
        name, typical[0].getMean(), typical[1].getMean(), t, t > THRESHOLD ? "yes" : "no");
  }

  /** Welch's t for the samples up to a percentile; infinite if these hold only one class. */
  static double welch(int[] classes, double[] nanos, double percentile) {
    SummaryStatistics[] halves = split(classes, nanos, percentile);
    if (halves[0].getN() < 2 || halves[1].getN() < 2) {
      return Double.POSITIVE_INFINITY;
    }
    double t = new TTest().t(halves[0], halves[1]);
    return Double.isNaN(t) ? 0 : t; // A coarse clock can make all samples equal.
  }

  private static SummaryStatistics[] split(int[] classes, double[] nanos, double percentile) {
    double cutoff = StatUtils.percentile(nanos, percentile);
    SummaryStatistics[] halves = {new SummaryStatistics(), new SummaryStatistics()};
    for (int i = 0; i < nanos.length; i++) {
      if (nanos[i] <= cutoff) {
        halves[classes[i]].addValue(nanos[i]);
      }
    }
    return halves;
  }
}
