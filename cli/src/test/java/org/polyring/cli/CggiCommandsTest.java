package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on a cggi function. Its keys have no insecure size, so they are made only once. */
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

  /** A word with a dot is a file in the folder. */
  private Outcome command(String line) {
    var words = new ArrayList<String>();
    for (String word : line.split(" ", -1)) {
      words.add(word.contains(".") ? folder.resolve(word).toString() : word);
    }
    words.add(1, "-");
    return Outcome.withInput(PROGRAM, words.toArray(String[]::new));
  }

  @Test
  void theRolesGoThroughCompactFiles() throws IOException {
    String types = " --types (i2,i2)->ui2";
    command("keygen --secret-key s.key --public-key p.key --evaluation-keys e.keys")
        .success();
    command("encrypt --secret-key s.key --args [[1,1],[1,0]] --out own.ct").success();
    command("encrypt --public-key p.key --args [3,1] --out in.ct" + types).success();
    command("evaluate --evaluation-keys e.keys --in in.ct --out out.ct").success();
    assertEquals(
        "[2]", command("decrypt --secret-key s.key --in out.ct" + types).success());
    assertEquals("[[0,1]]", command("decrypt --secret-key s.key --in out.ct").success());
    command("decrypt --secret-key s.key --in own.ct").assertFails(1, "evaluate it first");
    command("decrypt --secret-key p.key --in out.ct").assertFails(1, "p.key");
    assertTrue(Files.size(folder.resolve("own.ct")) < 1_000);
    assertTrue(Files.size(folder.resolve("in.ct")) < 20_000);
    assertTrue(Files.size(folder.resolve("out.ct")) < 4_000);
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
