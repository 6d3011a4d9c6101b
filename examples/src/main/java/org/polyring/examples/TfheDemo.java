package org.polyring.examples;

import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** Adds and compares two encrypted bytes with the TFHE of the schemes module. */
final class TfheDemo {
  private static final long X = 73;
  private static final long Y = 94;

  private TfheDemo() {}

  static void run(Report report) {
    Tfhe tfhe = Tfhe.of(TfheParameters.UINT4);
    report.line("%s: two encrypted bytes", tfhe);
    try (TfheSecretKey key = tfhe.newSecretKey()) {
      TfheIntegerEvaluator on =
          tfhe.evaluator(report.time("make keys", key::evaluationKeys)).integers();
      TfheInteger x = report.time("encrypt", () -> tfhe.encryptInteger(X, 8, key));
      TfheInteger y = tfhe.encryptInteger(Y, 8, key);

      TfheInteger sum = report.time("add", () -> on.add(x, y));
      TfheCiphertext less = report.time("compare", () -> on.lessThan(x, y));
      TfheInteger larger = report.time("select", () -> on.select(less, y, x));

      report.compare(X + " + " + Y, X + Y, tfhe.decrypt(sum, key));
      report.compare("the larger", Math.max(X, Y), tfhe.decrypt(larger, key));
    }
  }
}
