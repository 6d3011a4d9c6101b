package org.polyring.examples;

import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;

/** One CKKS bootstrap of complex values in every slot, and its error. */
final class BootstrapDemo {
  private BootstrapDemo() {}

  static CkksParameters.Builder parameters() {
    return CkksParameters.builder()
        .depth(9)
        .scaleBits(40)
        .inputRange(-1, 1)
        .guardPrime(false)
        .bootstrapping();
  }

  static void run(CkksParameters parameters, Report report) {
    report.line("%s", parameters.explain());
    Ckks ckks = Ckks.of(parameters);
    int slots = parameters.slotCount();
    var random = new Random(1);
    double[][] values = {
      random.doubles(slots, -1, 1).toArray(), random.doubles(slots, -1, 1).toArray()
    };

    try (SecretKey secret = ckks.newSecretKey()) {
      EvaluationKeys keys =
          report.time("make the keys", () -> secret.evaluationKeys(KeyRequest.bootstrapping()));
      CkksEvaluator on = ckks.evaluator(keys);
      report.time("encode the matrices", on::bootstrapper);
      CkksCiphertext spent = on.toLevel(
          ckks.encrypt(ckks.encode(values[0], values[1]), secret), parameters.lowestLevel());
      CkksCiphertext fresh = report.time("bootstrap", () -> on.bootstrap(spent));

      double[][] result = ckks.decryptComplex(fresh, secret);
      double error = IntStream.range(0, slots)
          .mapToDouble(i -> Math.hypot(result[0][i] - values[0][i], result[1][i] - values[1][i]))
          .average()
          .orElseThrow();
      report.line(
          "From level %d to %d, with a mean error of 2^%.1f.",
          spent.level(), fresh.level(), Math.log(error) / Math.log(2));
      report.compare("The mean error, in units of 2^-23", 0, error * 0x1p23, 1);
    }
  }
}
