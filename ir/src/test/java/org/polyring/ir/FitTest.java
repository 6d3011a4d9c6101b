package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.SecretKey;

/** A program's values come back right, or {@code run} and {@code encrypt} refuse them. */
class FitTest {
  private static final EncryptedFunction.Options INSECURE =
      EncryptedFunction.Options.DEFAULT.allowInsecure();

  /** The client's functions for a vector of two, of whose result only the first is kept. */
  private static final String CLIENT = """

      func.func @f__encrypt__arg0(%v: tensor<2xTYPE>, %pk: !pk) -> !ct4 {
        %p = lwe.rlwe_encode %v {encoding = #enc, ring = #plain} : tensor<2xTYPE> -> !pt
        %c = lwe.rlwe_encrypt %p, %pk : (!pt, !pk) -> !ct4
        return %c : !ct4
      }
      func.func @f__decrypt__result0(%c: !ct4, %sk: !sk) -> TYPE {
        %c0 = arith.constant 0 : index
        %p = lwe.rlwe_decrypt %c, %sk : (!ct4, !sk) -> !pt
        %v = lwe.rlwe_decode %p {encoding = #enc, ring = #plain} : !pt -> tensor<2xTYPE>
        %first = tensor.extract %v[%c0] : tensor<2xTYPE>
        return %first : TYPE
      }
      """;

  private static final String SCALED = """
      func.func @f(%x: !ct4, %w: TYPE) -> !ct4 {
        %p = lwe.rlwe_encode %w {encoding = #enc, ring = #plain} : TYPE -> !pt
        %y = bgv.mul_plain %x, %p : (!ct4, !pt) -> !ct4
        return %y : !ct4
      }""";

  private static String integers(Kind kind, String type, String function) {
    String text =
        new SchemeProgram(kind, false, false).module((function + CLIENT).replace("TYPE", type));
    String key = text.lines().filter(line -> line.startsWith("!pk")).findFirst().orElseThrow();
    return text.replace(key, key + "\n" + key.replace("!pk", "!sk").replace("public", "secret"));
  }

  private static String reals(String function) {
    return new SchemeProgram(Kind.CKKS, false, false).module(function);
  }

  private static EncryptedFunction compile(String text) {
    return Program.parse(text).compileEncrypted(INSECURE);
  }

  private static long integer(String text, Object... arguments) {
    return ((BigInteger) compile(text).run(arguments).get(0)).longValueExact();
  }

  private static double real(EncryptedFunction function, Object... arguments) {
    return (Double) ((List<?>) function.run(arguments).get(0)).get(0);
  }

  private static List<Ciphertext> encrypt(EncryptedFunction function, Object... arguments) {
    try (SecretKey key = function.newSecretKey()) {
      return function.encrypt(key, arguments);
    }
  }

  /** Requires both {@code run} and {@code encrypt} to refuse at a line, and returns the message. */
  private static String refusal(EncryptedFunction function, String onLine, Object... arguments) {
    Diagnostic fault = assertThrows(ProgramException.class, () -> function.run(arguments))
        .diagnostics()
        .get(0);
    assertTrue(fault.sourceLine().contains(onLine), fault.format("test"));
    var e = assertThrows(ProgramException.class, () -> encrypt(function, arguments));
    assertEquals(fault.message(), e.diagnostics().get(0).message());
    return fault.message();
  }

  private static String advised(String message, String option) {
    Matcher value = Pattern.compile(option + "([0-9.]+)").matcher(message);
    assertTrue(value.find(), message);
    return value.group(1);
  }

  private static String withAdvisedModulus(String text, String message) {
    return text.replace("65537", advised(message, "plaintext-modulus="));
  }

  @ParameterizedTest
  @EnumSource(names = {"BGV", "BFV"})
  void aProductPastTheModulusIsRefusedWithOneThatHoldsIt(Kind kind) {
    String text = integers(kind, "i32", SCALED);
    assertEquals(-32768, integer(text, List.of(128, 0), -256));
    String message = refusal(compile(text), "mul_plain", List.of(300, 0), 4000);
    assertTrue(message.contains("result 0") && message.contains("21 bits"), message);
    assertFalse(message.contains("1200000"), message);
    assertEquals(1_200_000, integer(withAdvisedModulus(text, message), List.of(300, 0), 4000));
  }

  @Test
  void twoHundredSquaredIsRefusedInSixteenBits() throws IOException {
    EncryptedFunction dot =
        compile(Files.readString(Path.of("../examples/programs/dot_product.mlir")));
    int[] fits = {181, 0, 0, 0, 0, 0, 0, 0};
    assertEquals("[32761]", dot.run(fits, fits).toString());
    int[] wraps = {200, 0, 0, 0, 0, 0, 0, 0};
    assertTrue(refusal(dot, "bgv.mul", wraps, wraps).contains("would wrap"));
  }

  @Test
  void aWrapThatChangesNoResultIsNotRefused() {
    assertEquals(600, integer(integers(Kind.BGV, "i32", SCALED), List.of(2, 30_000), 300));
    assertEquals(44, integer(integers(Kind.BGV, "i8", SCALED), List.of(100, 0), 3));
    String cancels = integers(Kind.BGV, "i32", """
        func.func @f(%x: !ct4) -> !ct4 {
          %twice = bgv.add %x, %x : (!ct4, !ct4) -> !ct4
          %y = bgv.sub %twice, %x : (!ct4, !ct4) -> !ct4
          return %y : !ct4
        }""");
    assertEquals(30_000, integer(cancels, List.of(30_000, 0)));
  }

  @Test
  void aMultipleOfTwoToThe64IsSeenToWrap() {
    String text = integers(Kind.BGV, "i64", """
        func.func @f(%x: !ct4) -> !ct4 {
          %r = affine.for %i = 0 to 70 iter_args(%y = %x) -> (!ct4) {
            %z = bgv.add %y, %y : (!ct4, !ct4) -> !ct4
            affine.yield %z : !ct4
          }
          return %r : !ct4
        }""");
    assertTrue(refusal(compile(text), "bgv.add", List.of(1, 0)).contains("scale them down"));
  }

  @Test
  void coefficientsAndMatricesAreFollowedExactly() {
    String product = integers(Kind.BGV, "i32", """
        func.func @f(%x: !ct4, %p: !pt) -> !ct4 {
          %turned = bgv.rotate_rows %x {static_shift = 1} : !ct4
          %y = bgv.mul_plain %turned, %p : (!ct4, !pt) -> !ct4
          return %y : !ct4
        }""").replace("full_crt_packing", "coefficient");
    assertEquals(30_000, integer(product, List.of(0, 300), List.of(200, 100)));
    refusal(compile(product), "mul_plain", List.of(0, 300), List.of(100, 200));

    String matrix = integers(Kind.BFV, "i32", """
        func.func @f(%x: !ct4) -> !ct4 {
          %y = kernel.linear_transform %x {diagonals = dense<[[1, 1000], [100, 0]]> : tensor<2x2xi32>, diagonal_indices = array<i64: 0, 1>} : !ct4 -> !ct4
          return %y : !ct4
        }""");
    assertEquals(30_005, integer(matrix, List.of(5, 300)));
    refusal(compile(matrix), "linear_transform", List.of(5, 400));
  }

  @Test
  void anIntegerIsNeverCutToTheModulus() {
    String text = integers(Kind.BGV, "i32", SCALED);
    String message = refusal(compile(text), "rlwe_encode %v", List.of(100_000, 0), 1);
    assertEquals(100_000, integer(withAdvisedModulus(text, message), List.of(100_000, 0), 1));
    refusal(compile(text), "rlwe_encode %w", List.of(1, 0), -100_000);
    refusal(compile(text), "rlwe_encode %v", List.of(-65_537, 0), 1);

    EncryptedFunction function = compile(text);
    try (SecretKey key = function.newSecretKey()) {
      List<Ciphertext> inputs = function.encrypt(key, List.of(1, 0));
      var server = function.evaluator(key.evaluationKeys(function.keyRequest()));
      assertThrows(ProgramException.class, () -> server.evaluate(inputs, 100_000));
    }
  }

  @Test
  void aSquareOfThirtyIsRefusedWithAPrimeThatHoldsIt() {
    Function<Integer, EncryptedFunction> square = firstBits -> {
      long[] q = {NttPrimes.find(256, firstBits, 1)[0], NttPrimes.find(256, 40, 1)[0]};
      var program = new SchemeProgram(Kind.CKKS, false, true, 6, q, NttPrimes.find(256, 60, 1));
      SchemeProgram.Value x = program.argument(0, Collections.nCopies(SchemeProgram.SLOTS, 0.0));
      return compile(program.text(program.rescale(program.relinearize(program.product(x, x)))));
    };
    List<Integer> twenty = Collections.nCopies(SchemeProgram.SLOTS, 20);
    assertEquals(400, real(square.apply(50), twenty, twenty), 1e-4);
    List<Integer> thirty = Collections.nCopies(SchemeProgram.SLOTS, 30);
    String message = refusal(square.apply(50), "rlwe_decrypt", thirty, thirty);
    assertTrue(message.contains("2^10"), message);
    int advised = Integer.parseInt(advised(message, "first-mod-bits="));
    assertEquals(900, real(square.apply(advised), thirty, thirty), 1e-4);
  }

  @Test
  void realsNeedOnlyFitTheLevelWhereTheyEnterOrLeave() {
    EncryptedFunction shrinks = compile(reals("""
        func.func @f(%x: !ct4) -> !ct0 {
          %z = kernel.linear_transform %x {diagonals = dense<0.001> : tensor<1x1xf64>, diagonal_indices = array<i64: 0>} : !ct4 -> !ct0
          return %z : !ct0
        }"""));
    assertEquals(1000, real(shrinks, 1e6), 1e-2);
    EncryptedFunction lowest =
        compile(reals("func.func @f(%x: !ct0) -> !ct0 { return %x : !ct0 }"));
    var e = assertThrows(IllegalArgumentException.class, () -> lowest.run(1e6));
    assertTrue(e.getMessage().startsWith("argument 0: an input does not fit"), e.getMessage());
  }

  @Test
  void aSeriesHoldsOnlyOnItsIntervalUnlessItIsAPower() {
    String text = reals("""
        func.func @f(%x: !ct4) -> !ct4 {
          %y = orion.chebyshev %x {coefficients = [0.5, 0.6, 0.0, -0.15], domain_start = -8.0 : f64, domain_end = 8.0 : f64} : (!ct4) -> !ct4
          return %y : !ct4
        }""");
    assertEquals(0.95, real(compile(text), List.of(8, -8)), 1e-6);
    assertTrue(refusal(compile(text), "orion.chebyshev", List.of(1, 9)).contains("[-8, 8]"));
    String cube = text.replace("0.5, 0.6, 0.0, -0.15", "0.0, 0.75, 0.0, 0.25");
    assertEquals(8, real(compile(cube), 16), 1e-6);
    refusal(compile(cube.replace("0.25", "0.26")), "orion.chebyshev", 16);
  }

  @Test
  void keysAreFoundThoughZeroIsOutsideTheInterval() {
    EncryptedFunction function = compile(reals("""
        func.func @f(%x: !ct4) -> !ct4 {
          %y = orion.chebyshev %x {coefficients = [1.0, 1.0], domain_start = 2.0 : f64, domain_end = 4.0 : f64} : (!ct4) -> !ct4
          %c3 = arith.constant 3 : index
          %r = affine.for %i = 1 to 302 iter_args(%z = %y) -> (!ct4) {
            %by = arith.remsi %i, %c3 : index
            %turned = ckks.rotate %z, %by : index : !ct4
            affine.yield %turned : !ct4
          }
          return %r : !ct4
        }"""));
    try (SecretKey key = function.newSecretKey()) {
      assertEquals(2, key.evaluationKeys(function.keyRequest()).rotationSteps().size());
    }
    assertEquals(1.5, real(function, 3.5), 1e-5);
  }

  @Test
  void aBootstrapIsRefusedWithARangeThatHoldsItsValues() {
    Program program = Program.parse(reals("""
        func.func @f(%x: !ct0) -> !ct3 {
          %y = ckks.bootstrap %x : !ct0 -> !ct3
          return %y : !ct3
        }"""));
    String message = refusal(program.compileEncrypted(INSECURE), "ckks.bootstrap", 200);
    double range = Double.parseDouble(advised(message, "--bootstrap-range "));
    assertEquals(200, real(program.compileEncrypted(INSECURE.bootstrapRange(range)), 200), 0.01);
  }

  @Test
  void withoutTheServersArgumentsOnlyWhatTheyCannotMendIsRefused() {
    EncryptedFunction function = compile(reals("""
        func.func @f(%x: !ct4, %y: !ct4, %mean: !pt) -> (!ct4, !ct4) {
          %centred = ckks.sub_plain %x, %mean : (!ct4, !pt) -> !ct4
          %a = kernel.eval_chebyshev %y {coefficients = [1.0, 1.0]} : !ct4 -> !ct4
          %b = kernel.eval_chebyshev %centred {coefficients = [1.0, 1.0]} : !ct4 -> !ct4
          return %a, %b : !ct4, !ct4
        }"""));
    assertEquals(2, encrypt(function, 100, 0.5).size());
    assertEquals(2, encrypt(function, 100, 0.5, 100).size());
    assertThrows(ProgramException.class, () -> encrypt(function, 100, 0.5, 98));
    assertThrows(ProgramException.class, () -> encrypt(function, 100, 1.5));
  }

  @Test
  void whatTheServerCanMendHidesNothingThatItCannot() {
    EncryptedFunction reals = compile(reals("""
        func.func @f(%x: !ct4, %y: !ct4, %mean: !pt) -> (!ct4, !ct4) {
          %centred = ckks.sub_plain %x, %mean : (!ct4, !pt) -> !ct4
          %a = kernel.eval_chebyshev %centred {coefficients = [1.0, 1.0]} : !ct4 -> !ct4
          %b = kernel.eval_chebyshev %y {coefficients = [1.0, 1.0]} : !ct4 -> !ct4
          return %a, %b : !ct4, !ct4
        }"""));
    assertEquals(2, encrypt(reals, 100, 0.5).size());
    var e = assertThrows(ProgramException.class, () -> encrypt(reals, 100, 1.5));
    assertTrue(e.diagnostics().get(0).sourceLine().contains("%b ="), e.getMessage());

    String both = integers(Kind.BGV, "i32", """
        func.func @f(%x: !ct4, %w: i32) -> !ct4 {
          %zero = arith.constant 0 : i32
          %first = tensor.from_elements %w, %zero : tensor<2xi32>
          %p = lwe.rlwe_encode %first {encoding = #enc, ring = #plain} : tensor<2xi32> -> !pt
          %twice = bgv.add %x, %x : (!ct4, !ct4) -> !ct4
          %y = bgv.sub_plain %twice, %p : (!ct4, !pt) -> !ct4
          return %y : !ct4
        }""")
        .replace("!sk) -> i32", "!sk) -> tensor<2xi32>")
        .replace("return %first : i32", "return %v : tensor<2xi32>");
    EncryptedFunction integers = compile(both);
    assertEquals("[[10000, 2]]", integers.run(List.of(20_000, 1), 30_000).toString());
    assertEquals(1, encrypt(integers, List.of(20_000, 1)).size());
    assertThrows(ProgramException.class, () -> encrypt(integers, List.of(1, 20_000)));
  }

  @Test
  void theServersArgumentsAreRefusedWhereTheyAreSeenNotToFit() {
    EncryptedFunction function = compile(reals("""
        func.func @f(%x: !ct0, %w: !pt) -> !ct0 {
          %y = ckks.add_plain %x, %w : (!ct0, !pt) -> !ct0
          return %y : !ct0
        }"""));
    try (SecretKey key = function.newSecretKey()) {
      List<Ciphertext> inputs = function.encrypt(key, 0.5);
      var server = function.evaluator(key.evaluationKeys(function.keyRequest()));
      List<?> sum = (List<?>) function.decrypt(key, server.evaluate(inputs, 2)).get(0);
      assertEquals(2.5, (Double) sum.get(0), 1e-5);
      assertThrows(ProgramException.class, () -> server.evaluate(inputs, 1e6));
    }
  }

  @Test
  void noRangeOrEstimateTellsOfAnArgument() {
    EncryptedFunction function = compile(reals("""
        func.func @f(%x: !ct4) -> !ct4 {
          %y = ckks.add %x, %x : (!ct4, !ct4) -> !ct4
          return %y : !ct4
        }"""));
    Function<Double, List<Object>> shown = x -> {
      try (SecretKey key = function.newSecretKey()) {
        var all = new ArrayList<>(function.encrypt(key.publicKey(), x));
        all.addAll(function.evaluator(key.evaluationKeys(function.keyRequest())).evaluate(all));
        return all.stream()
            .<Object>map(c -> List.of(c.range(), c.noise(), c.length()))
            .toList();
      }
    };
    assertEquals(shown.apply(0.0), shown.apply(-1e9));
  }

  @Test
  void onlyTightPrimesGetTheLargerFailureProbability() {
    List<Double> probabilities = new ArrayList<>();
    for (int doublings = 0; doublings < 45; doublings++) {
      String text =
          new SchemeProgram(Kind.BGV, false, false).module("""
          func.func @f(%x: !ct0) -> !ct0 {
            %r = affine.for %i = 0 to COUNT iter_args(%y = %x) -> (!ct0) {
              %z = bgv.add %y, %y : (!ct0, !ct0) -> !ct0
              affine.yield %z : !ct0
            }
            return %r : !ct0
          }""".replace("COUNT", "" + doublings));
      probabilities.add(compile(text).scheme().parameters().failureProbability());
    }
    assertEquals(0x1p-128, probabilities.get(20));
    assertEquals(List.of(0x1p-128, 0x1p-40), probabilities.stream().distinct().toList());
  }
}
