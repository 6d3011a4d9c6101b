package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import org.polyring.gpu.Device;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;

/** Multiplies encrypted vectors under CKKS on a device. The secret never leaves the host. */
final class CkksExample {
  private CkksExample() {}

  static void run(Device device, PrintStream out) {
    Ckks ckks = Ckks.of(CkksParameters.builder().depth(1).inputRange(-10, 10).build());
    try (SecretKey secret = ckks.newSecretKey()) {
      CkksEvaluator on = ckks.evaluator(secret.evaluationKeys(KeyRequest.multiplication()), device);
      double[] left = {1.5, -2, 0.25}, right = {2, 3, 8};
      CkksCiphertext product = on.multiply(ckks.encrypt(left, secret), ckks.encrypt(right, secret));
      double[] slots = ckks.decrypt(product, secret);
      out.printf(
          Locale.ROOT,
          "%s * %s = [%.3f, %.3f, %.3f]%n",
          Arrays.toString(left),
          Arrays.toString(right),
          slots[0],
          slots[1],
          slots[2]);
    }
  }
}
