package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The example program decrypts correctly, and the types catch the mistakes made in copies of it. */
class BfvProgramTest {
  private static final String SHOW = "%shown = polyring.declassify %slots : tensor<8xi64>";

  private final String text;

  BfvProgramTest() throws IOException {
    text = Files.readString(Path.of("../examples/programs/bfv.mlir"));
  }

  @Test
  void decryptsTheProduct() {
    assertEquals(
        "[[10,40,90,160,250,360,490,640],1]", Plain.run(Program.parse(text).compile(), "[]"));
  }

  @Test
  void servesOtherDegreesAndInputs() {
    CompiledFunction function =
        Program.parse(text, Map.of("f", "x^16 + 1")).compile("multiply_in_secret");
    for (int seed = 0; seed < 5; seed++) {
      assertEquals(
          "[[1,65536,0,65536,6,0,0,0]]",
          Plain.run(function, "[" + seed + ",[-1,256,0,1,2,0,0,0],[-1,256,9,-1,3,0,0,0]]"));
    }
  }

  @Test
  void returningTheKeyIsRejected() {
    String leak = "return %key, %leaked, %rlk";
    assertRejected(
        "return %key, %pk, %rlk",
        "%leaked = polyring.construct Key(%key, %a) : !public_key\n" + leak,
        leak,
        "returned as a public result");
  }

  @Test
  void branchingOnTheKeyIsRejected() {
    assertRejected(SHOW, """
        %entries = polynomial.to_tensor %key : !RQ -> tensor<8192x!Q>
        %c0 = arith.constant 0 : index
        %entry = tensor.extract %entries[%c0] : tensor<8192x!Q>
        %residue = rns.extract_residue %entry {index = 0} : !Q -> !q0
        %integer = mod_arith.lift standard %residue : !q0 -> i64
        %bit = arith.trunci %integer : i64 to i1
        scf.if %bit {}
        """ + SHOW, "scf.if %bit", "a branch condition");
  }

  @Test
  void aPublicKeyIsNoCiphertext() {
    String call = "call @decrypt(%key, %pk) : (!RQ, !public_key)";
    assertRejected("call @decrypt(%key, %cz) : (!RQ, !ciphertext)", call, call, "@Ciphertext");
  }

  private void assertRejected(String original, String replacement, String atLine, String words) {
    String copy = text.replace(original, replacement);
    assertNotEquals(text, copy);
    Diagnostic fault = assertThrows(ProgramException.class, () -> Program.parse(copy))
        .diagnostics()
        .get(0);
    assertTrue(
        fault.sourceLine().contains(atLine) && fault.message().contains(words),
        fault.format("copy"));
  }
}
