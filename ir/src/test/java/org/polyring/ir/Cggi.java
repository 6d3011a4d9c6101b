package org.polyring.ir;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;
import org.polyring.ir.EncryptedFunction.Options;
import org.polyring.schemes.tfhe.TfheParameters;

/** What the tests of cggi programs share. */
final class Cggi {
  /** Real bootstraps, at sizes where one takes microseconds. */
  static final Options SMALL = Options.DEFAULT
      .allowInsecure()
      .tfheParameters(TfheParameters.UINT4.withInsecureSizes(2, 256));

  private Cggi() {}

  /** Returns the aliases {@code !pW} and {@code !cW} of plaintexts and ciphertexts of these widths. */
  static String types(int... widths) {
    return IntStream.of(widths)
        .distinct()
        .mapToObj(width -> """
            #sW = #lwe.plaintext_space<ring = <coefficientType = iW, polynomialModulus = <x>>, encoding = #lwe.constant_coefficient_encoding<scaling_factor = 1>>
            !pW = !lwe.lwe_plaintext<plaintext_space = #sW>
            !cW = !lwe.lwe_ciphertext<plaintext_space = #sW, ciphertext_space = <ring = <coefficientType = i32, polynomialModulus = <x>>, encryption_type = msb, size = 742>, key = #lwe.key<>>
            """.replace("W", String.valueOf(width)))
        .collect(joining());
  }

  static EncryptedFunction compile(String functions, Options options) {
    return Program.parse(types(1, 2, 3, 4, 8, 16) + functions).compileEncrypted(options);
  }

  static String exampleText(String name) {
    try {
      return Files.readString(Path.of("../examples/programs", name + ".mlir"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static EncryptedFunction example(String name, Options options) {
    return Program.parse(exampleText(name)).compileEncrypted(options);
  }

  /** Returns programs that run, for a fuzzer to start from. */
  static List<String> smallPrograms() {
    var programs = new ArrayList<>(List.of(exampleText("adder").replaceAll("//.*", "")));
    for (int seed = 0; seed < 8; seed++) {
      programs.add(new RandomBitProgram(seed, 5).text());
      programs.add(new RandomWordProgram(seed, 4).text());
    }
    return programs;
  }

  /** Takes and gives compact JSON. */
  static String run(EncryptedFunction function, String arguments) {
    return function.run(Plain.arguments(arguments)).toString().replace(" ", "");
  }

  static void assertRefused(Executable call, String words) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(words), message);
  }

  /** Returns a function that makes its keys once, and then takes every call through all roles. */
  static Keyed keyed(EncryptedFunction function) {
    TfheFunction roles = function.tfhe();
    var key = roles.newSecretKey();
    TfheFunction.Evaluator server = roles.evaluator(key.evaluationKeys());
    return arguments -> roles.decrypt(key, server.evaluate(roles.encrypt(key, arguments)));
  }

  interface Keyed {
    List<Object> call(Object... arguments);
  }
}
