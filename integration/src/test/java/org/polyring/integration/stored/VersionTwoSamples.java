package org.polyring.integration.stored;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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
import org.polyring.schemes.ckks.CkksParameters;

/** Wrote the samples of version 2, which have ranges and used slots. The committed ones never change. */
final class VersionTwoSamples {
  static final Path ROOT = Path.of("src/test/resources/version-2");

  private interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  private VersionTwoSamples() {}

  /** Takes the folder to fill. */
  public static void main(String[] args) throws IOException {
    Path root = Path.of(args[0]);
    long[] integers = {300, -400, 3};
    write(
        root.resolve("bgv"),
        Bgv.of(BgvParameters.builder().insecureDegree(32).inputRange(-500, 400).build()),
        integers);
    write(
        root.resolve("bfv"),
        Bfv.of(BfvParameters.builder().insecureDegree(32).inputRange(-500, 400).build()),
        integers);
    write(
        root.resolve("ckks"),
        Ckks.of(
            CkksParameters.builder().insecureDegree(32).inputRange(-500, 400).build()),
        new double[] {300, -400, 3});
  }

  private static <C extends Ciphertext, V> void write(Path folder, Scheme<C, V> scheme, V values)
      throws IOException {
    Files.createDirectories(folder);
    try (SecretKey secret = scheme.newSecretKey()) {
      EvaluationKeys keys = secret.evaluationKeys(
          KeyRequest.multiplication().and(KeyRequest.sums()).and(KeyRequest.rotations(-1)));
      Evaluator<C, V> on = scheme.evaluator(keys);
      C x = scheme.encrypt(values, secret);
      put(folder, "parameters", scheme.parameters()::writeTo);
      put(folder, "secret-key", secret::writeTo);
      put(folder, "evaluation-keys", keys::writeTo);
      put(folder, "short", x::writeTo);
      put(folder, "rotated", on.rotate(x, 1)::writeTo);
      put(folder, "square", on.multiply(x, x)::writeTo);
      put(folder, "total", on.sumSlots(x)::writeTo);
      put(folder, "stray", on.add(x, on.sumSlots(x))::writeTo);
      put(folder, "assumed", on.assume(x, -400, 300)::writeTo);
    }
  }

  private static void put(Path folder, String name, Writer writer) throws IOException {
    try (OutputStream out =
        Files.newOutputStream(folder.resolve(name + ".bin"), StandardOpenOption.CREATE_NEW)) {
      writer.writeTo(out);
    }
  }
}
