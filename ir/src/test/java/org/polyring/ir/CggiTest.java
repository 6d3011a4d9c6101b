package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.ir.Cggi.SMALL;
import static org.polyring.ir.Cggi.assertRefused;
import static org.polyring.ir.Cggi.compile;
import static org.polyring.ir.Cggi.example;
import static org.polyring.ir.Cggi.run;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.CoefficientType.Signedness;
import org.polyring.ir.EncryptedFunction.Options;

/** The meaning of the cggi dialect, where random programs of scalars do not reach. */
class CggiTest {
  private static final Options SIGNED = SMALL.signedness(Signedness.SIGNED);
  private static final Options UNSIGNED = SMALL.signedness(Signedness.UNSIGNED);

  /** Returns a function of one op, whose operands are among %a and %b. */
  private static String function(String operand, String op, String result) {
    return "func.func @f(%%a: %s, %%b: %<s) -> %s {\n%%r = %s\nreturn %%r : %s\n}"
        .formatted(operand, result, op, result);
  }

  @Test
  void theExamplesAgreeWithJava() {
    Cggi.Keyed adder = Cggi.keyed(example("adder", SMALL.sourceTypes("(i8, i8) -> i8")));
    Cggi.Keyed neuron = Cggi.keyed(example("neuron", SIGNED));
    var random = new Random(1);
    for (int i = 0; i < 10; i++) {
      int[] x = random.ints(4, -128, 128).toArray();
      assertEquals(List.of(BigInteger.valueOf((byte) (x[0] + x[1]))), adder.call(x[0], x[1]));
      int sum = 3 * x[0] - 2 * x[1] + 5 * x[2] + x[3] - 20;
      assertEquals(List.of(BigInteger.valueOf(Math.max(sum, 0))), neuron.call(x));
    }
  }

  @Test
  void packedOpsTakeATableOrAGateForEachLane() {
    String types = " : (tensor<7x!c1>, tensor<7x!c1>) -> tensor<7x!c1>";
    String codes = "<0 : i32, 1 : i32, 2 : i32, 3 : i32, 4 : i32, 5 : i32, 6 : i32>";
    for (String gates :
        List.of("{gates = #cggi.cggi_bool_gates" + codes + "}", "<gates = " + codes + ">")) {
      EncryptedFunction packed = compile(
          function("tensor<7x!c1>", "cggi.packed_gates %a, %b " + gates + types, "tensor<7x!c1>"),
          SMALL);
      assertEquals("[[0,1,1,0,1,0,0]]", run(packed, "[[1,1,1,1,1,1,1],[0,0,0,0,0,0,0]]"));
      assertEquals("[[1,0,1,0,0,1,0]]", run(packed, "[[1,1,1,1,1,1,1],[1,1,1,1,1,1,1]]"));
    }
    String lut = "cggi.packed_lut3 %a, %b, %b {lookup_tables = [16 : ui8, 2 : ui8, -128 : i8]}"
        + " : (tensor<3x!c3>, tensor<3x!c3>, tensor<3x!c3>) -> tensor<3x!c3>";
    assertEquals(
        "[[1,0,1]]",
        run(compile(function("tensor<3x!c3>", lut, "tensor<3x!c3>"), SMALL), "[[1,1,1],[0,0,1]]"));
  }

  @Test
  void oneSumMayServeSeveralTablesAndPassTheWidth() {
    EncryptedFunction function = compile("""
        func.func @f(%a: tensor<4x!c3>, %b: tensor<4x!c3>) -> (tensor<4x!c3>, tensor<4x!c3>) {
          %r:2 = cggi.multi_lut_lincomb %a, %b {coefficients = array<i32: 3, 6>, lookup_tables = array<i32: 255, 8>}
              : (tensor<4x!c3>, tensor<4x!c3>) -> (tensor<4x!c3>, tensor<4x!c3>)
          return %r#0, %r#1 : tensor<4x!c3>, tensor<4x!c3>
        }""", SMALL);
    assertEquals("[[1,1,1,0],[0,1,0,0]]", run(function, "[[0,1,0,1],[0,0,1,1]]"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      !c1 | cggi.xor %a, %b {lookup_table = 8 : ui8} : !c1                   | !c1 | [1,0]   | [1]
      !c1 | "cggi.lut2"(%a, %b) <{lookup_table = 4}> : (!c1, !c1) -> !c1     | !c1 | [1,0]   | [1]
      !c3 | cggi.not %a : !c3                                                | !c3 | [0,0]   | [1]
      !c4 | cggi.nand %a, %b : !c4                                           | !c4 | [1,0]   | [1]
      !c4 | cggi.xor %a, %b : !c4                                            | !c4 | [5,6]   | [3]
      !c8 | cggi.not %a : !c8                                                | !c8 | [5,0]   | [-6]
      !c8 | cggi.xnor %a, %b : !c8                                           | !c8 | [5,6]   | [-4]
      !c8 | cggi.eq %a, %b : (!c8, !c8) -> !c8                               | !c8 | [-1,255] | [1]
      !c8 | cggi.create_trivial {value = 300 : i32} : () -> !c8              | !c8 | [0,0]   | [44]
      !c8 | cggi.create_trivial {value = true} : () -> !c8                   | !c8 | [0,0]   | [1]
      !c8 | cggi.create_trivial <value = 7> : () -> tensor<2x!c8>            | tensor<2x!c8> | [0,0] | [[7,7]]
      !c8 | cggi.create_trivial {value = [1 : i8, 2 : i8, 3 : i8, -4 : i8]} : () -> tensor<2x2x!c8> | tensor<2x2x!c8> | [0,0] | [[[1,2],[3,-4]]]
      !c8 | cggi.create_trivial {value = dense<[1, -2]> : tensor<2xi8>} : () -> tensor<2x!c8> | tensor<2x!c8> | [0,0] | [[1,-2]]
      tensor<2x!c8> | cggi.sub %a, %b : (tensor<2x!c8>, tensor<2x!c8>) -> tensor<2x!c8> | tensor<2x!c8> | [[1,2],[3,1]] | [[-2,1]]
      """)
  void anOpGives(String operand, String op, String result, String arguments, String due) {
    assertEquals(due, run(compile(function(operand, op, result), SMALL), arguments));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      cggi.cast %a : !c8 to !c16                                | !c16 | [-56] | [200]
      cggi.sshr %a {shiftAmount = 2 : index} : (!c8) -> !c8     | !c8  | [-14] | [50]
      cggi.min %a, %b : (!c8, !c8) -> !c8                       | !c8  | [-56] | [3]
      cggi.max %a, %b : (!c8, !c8) -> !c8                       | !c8  | [3]   | [-56]
      cggi.create_trivial {value = -1 : i8} : () -> !c16        | !c16 | [-1]  | [255]
      """)
  void aLostSignIsRefusedUnlessAnOptionGivesIt(
      String op, String result, String signed, String unsigned) {
    String text = function("!c8", op, result);
    assertRefused(() -> run(compile(text, SMALL), "[200,3]"), "--signed or --unsigned");
    assertEquals(signed, run(compile(text, SIGNED), "[200,3]"));
    assertEquals(unsigned, run(compile(text, UNSIGNED), "[200,3]"));
  }

  @Test
  void noSignIsAskedForWhereTheTopBitIsClear() {
    EncryptedFunction function = compile("""
        func.func @f(%a: !c8) -> !c16 {
          %mask = cggi.create_trivial {value = 15 : i8} : () -> !c8
          %low = cggi.and %a, %mask : !c8
          %wide = cggi.cast %low : !c8 to !c16
          %square = cggi.mul %wide, %wide : (!c16, !c16) -> !c16
          %half = cggi.sshr %square {shiftAmount = 1 : index} : (!c16) -> !c16
          %r = cggi.max %half, %wide : (!c16, !c16) -> !c16
          return %r : !c16
        }""", SMALL);
    assertEquals("[112]", run(function, "[-1]"));
  }

  @Test
  void theMarkOfTheModuleComesBeforeTheOps() {
    String xor = function("!c4", "cggi.xor %a, %b : !c4", "!c4");
    assertRefused(
        () -> run(compile("module attributes {scheme.cggi} {" + xor + "}", SMALL), "[5,6]"), "i1");
    String add = function("!c4", "cggi.add %a, %b : (!c4, !c4) -> !c4", "!c4");
    assertRefused(
        () -> compile("module attributes {scheme.cggi} {" + add + "}", SMALL), "works on words");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      cggi.lut_lincomb %a, %sum <coefficients = [1, 8], lookup_table = 2> : !c4  | may pass 15
      cggi.sshl %sum {shiftAmount = 300 : index} : (!c4) -> !c4                  | may pass 15
      cggi.lut_lincomb %a, %b <coefficients = [1, -1], lookup_table = 2> : !c4   | may look up -1
      cggi.and %a, %sum : !c4                                                    | operand 1 may be from 0 to 2
      cggi.mul %a, %b : (!c4, !c4) -> !c4                                        | works on words
      """)
  void whatCouldBeWrongIsRefusedAtItsOp(String op, String words) {
    String text = function("!c4", op, "!c4").replace("%r =", "%sum = lwe.add %a, %b : !c4\n%r =");
    var e = assertThrows(ProgramException.class, () -> run(compile(text, SMALL), "[1,1]"));
    assertTrue(e.getMessage().contains(words), e::getMessage);
    assertTrue(e.diagnostics().get(0).sourceLine().startsWith("%r ="));
  }

  @Test
  void widthsMustAgree() {
    String text = function("!c4", "cggi.add %a, %b : (!c4, !c4) -> !c8", "!c8");
    assertRefused(() -> run(compile(text, SMALL), "[1,1]"), "cast it first");
  }

  @Test
  void aClearOperandIsNeverCutBeforeAComparison() {
    EncryptedFunction function = compile("""
        func.func @f(%a: !c8, %k: i32) -> !c1 {
          %r = cggi.cmp %a, %k {predicate = 6 : i64} : (!c8, i32) -> !c1
          return %r : !c1
        }""", SMALL);
    assertEquals("[1]", run(function, "[5,100]"));
    assertRefused(() -> run(function, "[5,256]"), "give it as an i8");
  }

  /** Older files keep bits in memrefs, and clear helpers may stand before the entry. */
  @Test
  void memrefsAndClearArgumentsPassThroughLoops() {
    EncryptedFunction function =
        compile("""
        func.func @internal_generic_0(%x: i8) -> i8 { return %x : i8 }
        func.func @mask(%a: memref<2x4x!c3> {secret.secret}, %k: i4) -> (memref<2x4x!c3>, i4) {
          %out = memref.alloc() : memref<2x4x!c3>
          affine.for %i = 0 to 2 {
            %row = memref.subview %a[%i, 0] [1, 4] [1, 1] : memref<2x4x!c3> to memref<4x!c3, strided<[1], offset: ?>>
            affine.for %j = 0 to 4 {
              %n = arith.index_cast %j : index to i4
              %shifted = arith.shrui %k, %n : i4
              %clear = arith.trunci %shifted : i4 to i1
              %p = lwe.encode %clear {plaintext_bits = 3 : index} : i1 to !p3
              %y = lwe.trivial_encrypt %p : !p3 to !c3
              %x = affine.load %row[%j] : memref<4x!c3, strided<[1], offset: ?>>
              %z = cggi.lut2 %x, %y {lookup_table = 6 : ui4} : !c3
              affine.store %z, %out[%i, %j] : memref<2x4x!c3>
            }
          }
          return %out, %k : memref<2x4x!c3>, i4
        }""", SMALL.sourceTypes("(memref<2xi4>, i4) -> (tensor<2xui4>, i4)"));
    assertEquals("[[6,9],5]", run(function, "[[3,12],5]"));
  }

  @Test
  void anElementThatNothingStoredIsRefused() {
    String text = function("!c3", "tensor.empty() : tensor<2x!c3>", "tensor<2x!c3>");
    var e = assertThrows(ProgramException.class, () -> compile(text, SMALL).explain());
    assertTrue(e.getMessage().contains("nothing has stored"), e::getMessage);
    assertTrue(e.diagnostics().get(0).sourceLine().startsWith("return"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      (i8, i8) -> ui8                                        | [200,43]         | [243]
      (ui8, si8) -> i8                                       | [200,43]         | [-13]
      (tensor<2xi4>, tensor<1xi8>) -> tensor<4xui2>          | [[1,2],[1]]      | [[2,0,2,0]]
      (i8, tensor<8xi1>) -> tensor<8xi1>                     | [3,[1,0,0,0,0,0,0,0]] | [[0,0,1,0,0,0,0,0]]
      """)
  void sourceTypesGroupBits(String types, String arguments, String due) {
    assertEquals(due, run(example("adder", SMALL.sourceTypes(types)), arguments));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      i8, i8                | [1,1]   | a function type such as
      (i8) -> i8            | [1,1]   | have 1 parameters, but @add has 2
      (i8, i16) -> i8       | [1,1]   | parameter 1: the source type is i16, but the program has 8 bits; i8 would fit
      (i8, i8) -> f32       | [1,1]   | result 0: the source type is f32
      (i8, ui8) -> i8       | [1,-1]  | argument 1: the integer does not fit in ui8
      (i8, i8) -> i8        | [256,1] | argument 0: the integer does not fit in i8
      """)
  void sourceTypesMustFit(String types, String arguments, String words) {
    assertRefused(() -> run(example("adder", SMALL.sourceTypes(types)), arguments), words);
  }

  @Test
  void withoutSourceTypesArgumentsAreBits() {
    EncryptedFunction adder = example("adder", SMALL);
    assertEquals("[[0,0,1,0,0,0,0,0]]", run(adder, "[[1,1,0,0,0,0,0,0],[1,0,0,0,0,0,0,0]]"));
    assertRefused(() -> run(adder, "[3,1]"), "such as i8 with --types");
    assertRefused(() -> run(adder, "[[2,1,0,0,0,0,0,0],[1,0,0,0,0,0,0,0]]"), "--types");
    String sum = function("!c3", "lwe.add %a, %b : !c3", "!c3");
    assertEquals("[2]", run(compile(sum, SMALL), "[1,1]"));
    assertRefused(() -> run(compile(sum, SMALL.sourceTypes("(i1, i1) -> i1")), "[1,1]"), "a sum");
  }

  @Test
  void wideWordsWorkUpToTheLimit() {
    String add = function("!cW", "cggi.add %a, %b : (!cW, !cW) -> !cW", "!cW");
    BigInteger large = BigInteger.ONE.shiftLeft(254).subtract(BigInteger.ONE);
    assertEquals(
        List.of(large.add(large)),
        compile(Cggi.types(256) + add.replace("W", "256"), SMALL).run(large, large));
    assertRefused(() -> compile(Cggi.types(257) + add.replace("W", "257"), SMALL), "limit of 256");
  }

  @Test
  void tooManyCiphertextsAreRefusedBeforeAnyIsMade() {
    String type = "tensor<1000000x!c16>";
    assertRefused(
        () -> compile(function(type, "cggi.xor %a, %b : " + type, type), SMALL),
        "16000000 ciphertexts, past the limit of 4194304");
  }
}
