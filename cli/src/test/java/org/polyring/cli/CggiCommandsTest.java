package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import org.polyring.schemes.tfhe.TfheParameters;

/** The commands on a cggi function. They take no insecure size, so .ci/cggi runs those that make keys. */
class CggiCommandsTest {
  private static final String PROGRAM = """
      #e = #lwe.constant_coefficient_encoding<scaling_factor = 1>
      !bit = !lwe.lwe_ciphertext<
        plaintext_space = <ring = <coefficientType = i1, polynomialModulus = <x>>, encoding = #e>,
        ciphertext_space = <ring = <coefficientType = i32, polynomialModulus = <x>>, encryption_type = msb>,
        key = <>>
      func.func @f(%a: tensor<2x!bit>, %b: tensor<2x!bit>) -> tensor<2x!bit> {
        %r = cggi.nand %a, %b : tensor<2x!bit>
        return %r : tensor<2x!bit>
      }
      """;
  private static final String NEURON = "../examples/programs/neuron.mlir";

  @TempDir
  private Path folder;

  private static Outcome command(String line) {
    var words = new ArrayList<>(List.of(line.split(" ", -1)));
    words.add(1, "-");
    return Outcome.withInput(PROGRAM, words.toArray(String[]::new));
  }

  private Path save(String name, Outputs.Contents contents) {
    new Outputs().save(folder.resolve(name), contents);
    return folder.resolve(name);
  }

  @Test
  void theRolesGoThroughFiles() {
    Roles roles = Roles.of(Program.parse(PROGRAM)
        .compileEncrypted(EncryptedFunction.Options.DEFAULT
            .allowInsecure()
            .tfheParameters(TfheParameters.UINT4.withInsecureSizes(2, 256))
            .sourceTypes("(i2, i2) -> ui2")));
    Path secret = folder.resolve("secret");
    Path keys = folder.resolve("keys");
    Path open = folder.resolve("public");
    try (var files = new Outputs();
        var progress = new Progress(new PrintWriter(new StringWriter()), null)) {
      roles.makeKeys(new Roles.KeyFiles(secret, keys, open), files, progress);
      files.commit();
    }
    Object[] arguments = {3, 1};
    for (Path input : List.of(
        save("own", roles.encryptWithSecretKey(secret, arguments)),
        save("others", roles.encryptWithPublicKey(open, arguments)))) {
      Path output = save("of-" + input.getFileName(), roles.evaluate(keys, input, new Object[0]));
      assertEquals(List.of(BigInteger.TWO), roles.decrypt(secret, output));
      assertThrows(IllegalArgumentException.class, () -> roles.decrypt(secret, input));
      assertThrows(IllegalArgumentException.class, () -> roles.decrypt(open, output));
    }
  }

  @Test
  void lowerCountsTheGates() {
    assertTrue(command("lower").success().endsWith("circuit: 2 lookups in 1 layers"));
    assertTrue(Outcome.of("lower", NEURON, "--signed").success().contains("13 operations"));
  }

  @Test
  void whatHeirDropsIsAskedFor() {
    command("run --args [3,1]").assertFails(1, "--types");
    command("run --types i2").assertFails(1, "a function type");
    Outcome open = Outcome.of("run", NEURON, "--args", "[[1,2,3,4]]");
    assertEquals(1, open.status());
    assertTrue(open.err().contains("--signed or --unsigned"), open.err());
    Outcome.of("run", NEURON, "--signed", "--unsigned").assertFails(2, "one of");
    Outcome.of("run", "../examples/programs/product.mlir", "--signed").assertFails(2, "cggi");
    Outcome.of("run", "../examples/programs/dot_product.mlir", "--signed").assertFails(1, "cggi");
  }
}
