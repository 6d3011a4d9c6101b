package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.List;
import java.util.function.Function;
import org.polyring.gpu.Device;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.tfhe.TfheParameters;

/** Runs a small program of each scheme on a device and on the processor, and compares the results. */
final class SchemeChecks {
  private static final KeyRequest KEYS = KeyRequest.multiplication().and(KeyRequest.rotations(1));

  private SchemeChecks() {}

  static void sweep(Device device, PrintStream out) {
    // Each degree has kernels of its own, which a software driver takes a minute to compile.
    for (int degree : device.isSoftware() ? List.of(64) : List.of(64, 4096, 65536)) {
      long[] values = {3, -4, 5};
      BgvParameters bgv =
          BgvParameters.builder().insecureDegree(degree).depth(2).build();
      BfvParameters bfv =
          BfvParameters.builder().insecureDegree(degree).depth(2).build();
      arithmetic(device, Bgv.of(bgv), values);
      arithmetic(device, Bfv.of(bfv), values);
      out.printf("ok  BGV and BFV  N = %d%n", degree);
    }
    for (int degree : device.isSoftware() ? List.of(64) : List.of(64, 4096)) {
      Ckks ckks = Jobs.bootstrapping(degree);
      arithmetic(device, ckks, new double[] {0.5, -1, 0.25});
      bootstrap(device, ckks);
      out.printf("ok  CKKS         N = %d, with a bootstrap%n", degree);
    }
    for (TfheParameters set : List.of(TfheParameters.GATES, TfheParameters.UINT4)) {
      var lookups = new Lookups(Jobs.tfhe(set, device.isSoftware()), device, 9);
      lookups.check(lookups.run());
      out.printf("ok  TFHE         N = %d, k = %d%n", set.degree(), set.rank());
    }
  }

  private static <C extends Ciphertext, V> void arithmetic(
      Device device, Scheme<C, V> scheme, V values) {
    try (SecretKey secret = scheme.newSecretKey()) {
      EvaluationKeys keys = secret.evaluationKeys(KEYS);
      C x = scheme.encrypt(values, secret);
      Function<Evaluator<C, V>, C> program =
          on -> on.subtract(on.multiply(x, on.rotate(x, 1)), on.multiply(x, scheme.encode(values)));
      Mismatch.unlessEqual(
          program.apply(scheme.evaluator(keys)),
          program.apply(scheme.evaluator(keys, device)),
          "a program in " + scheme);
    }
  }

  private static void bootstrap(Device device, Ckks ckks) {
    try (SecretKey secret = ckks.newSecretKey()) {
      EvaluationKeys keys = secret.evaluationKeys(KeyRequest.bootstrapping());
      CkksCiphertext x = Jobs.exhausted(ckks, secret);
      Mismatch.unlessEqual(
          ckks.evaluator(keys).bootstrap(x),
          ckks.evaluator(keys, device).bootstrap(x),
          "a bootstrap");
    }
  }
}
