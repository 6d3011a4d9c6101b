package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ir.SchemeProgram.Kind;

/** A source that asks heir-opt for encryption does not run without it, unless the caller says so. */
class HeirSourceTest {
  private static final String SQUARE = """
      func.func @square(%x: i16 {secret.secret}) -> i16 {
        %y = arith.muli %x, %x : i16
        return %y : i16
      }
      """;

  private static void assertRefused(Executable call) {
    Diagnostic fault = assertThrows(ProgramException.class, call).diagnostics().get(0);
    assertTrue(
        fault.message().contains("heir-opt") && fault.sourceLine().contains("func.func @square"),
        fault.format("test"));
  }

  @Test
  void aSourceRunsOnlyOnRequest() {
    Program program = Program.parse(SQUARE);
    assertEquals("[49]", program.allowCleartext().compile().call(7).toString());
    assertRefused(program::compile);
    assertRefused(() -> program.compile("square"));
    assertRefused(program.allowCleartext()::compileEncrypted);
  }

  @Test
  void parametersInTheModuleEncryptNothing() {
    Program program = Program.parse(new SchemeProgram(Kind.BGV, false, false).module(SQUARE));
    assertRefused(
        () -> program.compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure()));
  }

  @Test
  void soIsItsCallerRefusedButNotItsNeighbour() {
    Program program = Program.parse(SQUARE + """
        func.func @main(%x: i16) -> i16 {
          %y = func.call @square(%x) : (i16) -> i16
          return %y : i16
        }
        func.func @same(%x: i16) -> i16 { return %x : i16 }""");
    assertRefused(program::compile);
    assertEquals("[7]", program.compile("same").call(7).toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "func.func @f(%x: !pphlo.sec<i16>) -> i16 { return %x : i16 }",
        "func.func @f(%x: i16 {secret.secret}) -> !pphlo.sec<i16> { return %x : i16 }",
        """
        func.func @f(%x: i16 {secret.secret}) -> i16 {
          %y = polyring.declassify %x : i16
          return %y : i16
        }""",
        """
        !z = !mod_arith.int<17 : i32>
        func.func @f(%x: !z {secret.secret}) -> !z { return %x : !z }"""
      })
  void aProgramThatMarksItsOwnSecretsRuns(String text) {
    assertEquals("[7]", Program.parse(text).compile().call(7).toString());
  }

  @Test
  void soDoesOneThatPutsSecretNumbersIntoARing() {
    CompiledFunction function = Program.parse("""
        !p = !polynomial.polynomial<ring=<coefficientType=i32, polynomialModulus=<1 + x**2>>>
        func.func @f(%x: tensor<2xi32> {secret.secret}) -> !p {
          %p = polynomial.from_tensor %x : tensor<2xi32> -> !p
          return %p : !p
        }""").compile();
    assertEquals("[[3, 4]]", function.callPlain(List.of(3, 4)).toString());
  }
}
