package org.polyring.examples;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * Trains logistic regression by gradient descent on encrypted samples, with a bootstrap after each
 * step. A ciphertext has a block of slots for each feature, and in it a slot for each sample.
 */
final class LogisticRegression {
  private static final int FEATURES = 4;
  private static final int SAMPLES = 64;
  private static final int STEPS = 4;
  private static final double RATE = 4.0 / SAMPLES;

  /** How much a sample pulls, by its margin. Weights within 2 keep the margins within 8. */
  private static final Chebyshev PULL = Chebyshev.approximate(m -> Network.sigmoid(-m), -8, 8, 31);

  private LogisticRegression() {}

  static CkksParameters.Builder parameters() {
    return CkksParameters.builder()
        .slots(FEATURES * SAMPLES)
        .inputRange(-1, 1)
        .depth(3 + PULL.depth())
        .bootstrapping(2);
  }

  static void run(CkksParameters parameters, Report report) {
    Ckks ckks = Ckks.of(parameters);
    report.line("%s", parameters.explain());
    int[] right = IntStream.iterate(-1, k -> -k < SAMPLES, k -> 2 * k).toArray();
    KeyRequest request =
        KeyRequest.bootstrapping().and(KeyRequest.sums()).and(KeyRequest.rotations(right));
    double[] samples = samples();
    double[] rates = new double[FEATURES * SAMPLES];
    IntStream.range(0, FEATURES).forEach(feature -> rates[feature * SAMPLES] = RATE);

    try (SecretKey secret = ckks.newSecretKey()) {
      var on = ckks.evaluator(report.time("make the keys", () -> secret.evaluationKeys(request)));
      CkksCiphertext data = ckks.encrypt(samples, secret);
      CkksCiphertext weights = ckks.encrypt(new double[0], secret);
      double[] plain = new double[FEATURES];
      for (int i = 0; i < STEPS; i++) {
        CkksCiphertext margins = on.multiply(data, weights);
        for (int step = SAMPLES; step < FEATURES * SAMPLES; step *= 2) {
          margins = on.add(margins, on.rotate(margins, step));
        }
        // The first slot of each block gets its feature's sum, and hands that to the others.
        CkksCiphertext pulls = on.multiply(data, on.evaluate(PULL, margins));
        CkksCiphertext change = on.multiply(on.sumSlots(pulls, SAMPLES), rates);
        for (int step : right) {
          change = on.add(change, on.rotate(change, step));
        }
        // No range proves that the weights stay within 2, but on these samples they do.
        CkksCiphertext spent = on.assume(on.add(weights, change), -2, 2);
        weights = report.time("bootstrap", () -> on.bootstrap(spent));
        plain = stepInTheClear(plain, samples);
      }
      double[] model = ckks.decrypt(weights, secret);
      for (int feature = 0; feature < FEATURES; feature++) {
        report.compare("Weight " + feature, plain[feature], model[feature * SAMPLES], 1e-4);
      }
    }
  }

  /** Made-up features in [-1, 1], each times its sample's label of 1 or -1. */
  private static double[] samples() {
    var random = new Random(7);
    double[] slots = new double[FEATURES * SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      double[] x = random.doubles(FEATURES, -1, 1).toArray();
      double label = Math.signum(x[0] - x[1] + x[2] / 2 + random.nextGaussian());
      for (int feature = 0; feature < FEATURES; feature++) {
        slots[feature * SAMPLES + i] = label * x[feature];
      }
    }
    return slots;
  }

  private static double[] stepInTheClear(double[] weights, double[] samples) {
    double[] next = weights.clone();
    for (int i = 0; i < SAMPLES; i++) {
      double[] x = new double[FEATURES];
      int sample = i;
      Arrays.setAll(x, feature -> samples[feature * SAMPLES + sample]);
      double pull = Network.sigmoid(-Network.dot(weights, x));
      IntStream.range(0, FEATURES).forEach(feature -> next[feature] += RATE * pull * x[feature]);
    }
    return next;
  }
}
