package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands verify, run and lower. */
class ProgramCommandsTest {
  private static final String PRODUCT = "../examples/programs/product.mlir";
  private static final String IDENTITY = """
      polyring.data @Box<T> { Empty, Full(T) }
      func.func @same(%a: i200, %b: f32, %c: !polyring.data<@Box<i1>>) -> (i200, f32, !polyring.data<@Box<i1>>) {
        return %a, %b, %c : i200, f32, !polyring.data<@Box<i1>>
      }""";

  @Test
  void verifyIsSilentOnAGoodFile() {
    assertEquals("", Outcome.of("verify", PRODUCT).success());
  }

  @Test
  void verifyShowsEachFaultWithACaret() {
    assertEquals(
        new Outcome(1, "", """
            <stdin>:1:6: error: the alias '#b' is not defined
            #a = #b
                 ^
            <stdin>:3:1: error: the op 'abc.add' is not supported
            abc.add
            ^
            """),
        Outcome.withInput("#a = #b\n// -----\nabc.add\n", "verify", "-", "--split-input-file"));
  }

  @Test
  void runTakesArgumentsFromAFileAndDefines(@TempDir Path folder) throws IOException {
    Path json = Files.writeString(folder.resolve("a b.json"), "\uFEFF[[1, 2],\r\n [0.0, 3.0]]\r\n");
    assertEquals(
        "[[0,3,6,0,0,0,0,0]]", Outcome.of("run", PRODUCT, "--args", "@" + json).success());
    assertEquals(
        "[[1,3]]",
        Outcome.of(
                "run",
                PRODUCT,
                "--args",
                "@" + json,
                "--define",
                "q=7 : i32",
                "--define",
                "f=x^2 + 1")
            .success());
    Outcome.of("run", PRODUCT, "--define", "n=4").assertFails(1, "cannot define #n");
    Outcome.of("run", PRODUCT, "--entry", "other").assertFails(1, "the program has @main");
  }

  @Test
  void valuesSurviveTheWayThroughJson() {
    String values = "[-100000000000000000000000000000000000000001,0.1,{\"Full\":[1]}]";
    assertEquals(
        values, Outcome.withInput(IDENTITY, "run", "-", "--args", values).success());
    String quoted = values.replaceFirst("-\\d+", "\"$0\"");
    assertEquals(
        values, Outcome.withInput(IDENTITY, "run", "-", "--args", quoted).success());
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      77777              | expected a JSON list
      [77777             | --args:1:7: not valid JSON
      [77777x]           | not valid JSON
      [] 77777           | nothing after the list
      ["77777.5"]        | only an integer
      ["0x77777"]        | only an integer
      [77777]            | takes 3 arguments, but got 1
      [77777.5, 1, {}]   | argument 0: expected an integer
      [1, 1, {"Full": [77777]}] | argument 2: field 0: the integer does not fit in i1
      """)
  void badArgumentsAreRefusedWithoutBeingShown(String json, String words) {
    Outcome outcome = Outcome.withInput(IDENTITY, "run", "-", "--args", json);
    outcome.assertFails(1, words);
    assertFalse(outcome.err().contains("77777"), outcome.err());
  }

  private static Outcome identity(String type, String json) {
    String program = "func.func @f(%%a: %s) -> %1$s { return %%a : %1$s }".formatted(type);
    return Outcome.withInput(program, "run", "-", "--args", "[" + json + "]");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      f32                     | 1.00000005960464477539062500000001 | 1.0000001
      f32                     | 1.000000059604644775390625         | 1.0
      f32                     | 9007223413932033                   | 9.007224E15
      f16                     | 1.00048828125000000000000000000001 | 1.0009766
      f16                     | 65519.9                            | 65504.0
      f64                     | -0.0                               | -0.0
      f64                     | 4.9e-324                           | 4.9E-324
      tensor<3xf32>           | ["NaN", "Infinity", "-Infinity"]   | ["NaN","Infinity","-Infinity"]
      tensor<3xf32>           | [NaN, Infinity, -Infinity]         | ["NaN","Infinity","-Infinity"]
      complex<bf16>           | [0.1, "NaN"]                       | [0.100097656,"NaN"]
      i1                      | true                               | 1
      si1                     | -1                                 | -1
      ui64                    | 18446744073709551615               | 18446744073709551615
      tensor<i8>              | 255                                | -1
      tensor<2x0xi8>          | [[], []]                           | [[],[]]
      memref<2xi32>           | [1, 2]                             | [1,2]
      memref<?x1xi32>         | [[1], [2]]                         | [[1],[2]]
      memref<*xf32>           | [[1, 2]]                           | [[1.0,2.0]]
      !mod_arith.int<7 : i8>  | -3                                 | -3
      """)
  void whatRunPrintsGivesTheSameValueAgain(String type, String given, String printed) {
    assertEquals("[" + printed + "]", identity(type, given).success());
    assertEquals("[" + printed + "]", identity(type, printed).success());
  }

  @ParameterizedTest
  @CsvSource({
    "f64, 1e400",
    "f64, 1e99999999999",
    "f32, 1e39",
    "f32, -1000000000000000000000000000000000000000",
    "f16, 65520",
    "complex<f32>, '[0, 1e39]'"
  })
  void floatsOutOfRangeAreRefused(String type, String json) {
    identity(type, json).assertFails(1, "outside the range");
  }

  @Test
  void aFileOfArgumentsNeedsItsAtSign() {
    Outcome.of("run", PRODUCT, "--args", "a.json").assertFails(2, "--args @a.json");
  }

  @Test
  void hugeArgumentsAreRefused() {
    Outcome.of("run", PRODUCT, "--args", "[".repeat(100_000)).assertFails(1, "past the limit");
    Outcome.of("run", PRODUCT, "--args", "[" + "9".repeat(1_000_000) + "]")
        .assertFails(1, "past the limit");
  }

  @Test
  void lowerCountsTheTransforms() {
    String listing = Outcome.of("lower", PRODUCT).success();
    assertTrue(listing.contains("transforms: 3 (2 forward, 1 inverse)"), listing);
  }
}
