package org.polyring.examples;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;

/** A household's electricity bill for every run of seven days, from encrypted use and tariffs. */
final class CkksDemo {
  private static final int DAYS = 4096;
  private static final int[] WEEK = {0, 1, 2, 3, 4, 5, 6};
  private static final double TOLERANCE = 1e-4;

  private CkksDemo() {}

  static void run(Report report) {
    Random data = new Random(1);
    double[] kwh = data.doubles(DAYS, 4, 20).toArray();
    double[] euros = data.doubles(DAYS, 0.15, 0.45).toArray();
    Ckks ckks = Ckks.of(CkksParameters.builder().depth(1).slots(DAYS).build());
    report.line("The weekly electricity bill, from each of %d days", DAYS);
    report.line("%s", ckks.parameters().explain());

    // The household makes the keys and encrypts.
    try (var secret = report.time("secret key", ckks::newSecretKey)) {
      var key = report.time("public key", secret::publicKey);
      var request = KeyRequest.multiplication().and(KeyRequest.rotations(WEEK).atLevel(0));
      var keys = report.time("7 evaluation keys", () -> secret.evaluationKeys(request));
      var use = report.time("encode, encrypt use", () -> ckks.encrypt(kwh, 0, 20, key));
      var rate = report.time("encode, encrypt rate", () -> ckks.encrypt(euros, 0, 0.5, key));

      // The supplier computes, with public keys alone.
      var on = ckks.evaluator(keys);
      var daily = report.time("multiply", () -> on.multiply(use, rate));
      var days = report.time("6 hoisted rotations", () -> on.rotate(daily, WEEK));
      var weekly = report.time("6 sums", () -> days.stream().reduce(on::add).orElseThrow());

      double[] bills = report.time("decrypt, decode", () -> ckks.decrypt(weekly, secret));
      double[] plain =
          IntStream.range(0, DAYS).mapToDouble(day -> bill(kwh, euros, day)).toArray();
      int worst = IntStream.range(0, DAYS)
          .boxed()
          .max(Comparator.comparingDouble(day -> Math.abs(bills[day] - plain[day])))
          .orElseThrow();
      report.compare("The first week, in euros", plain[0], bills[0], TOLERANCE);
      report.compare("The week with the most noise", plain[worst], bills[worst], TOLERANCE);
      report.line("Noise: at most %.1e euros", Math.abs(bills[worst] - plain[worst]));
    }
  }

  /** Like the slots, the days wrap around. */
  private static double bill(double[] kwh, double[] euros, int firstDay) {
    return IntStream.of(WEEK)
        .map(day -> (firstDay + day) % DAYS)
        .mapToDouble(day -> kwh[day] * euros[day])
        .sum();
  }
}
