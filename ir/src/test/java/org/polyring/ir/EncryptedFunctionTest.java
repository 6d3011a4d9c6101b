package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;

/** What random straight-line programs do not reach: loops, tensors, kernels, roles and refusals. */
class EncryptedFunctionTest {
  private static final List<Integer> RAMP = List.of(1, 2, 3, 4, 5, 6, 7, 8);

  /** Returns a module with scales that are not filled in. D is its dialect, and ROTATE its op. */
  private static String text(Kind kind, String functions) {
    return new SchemeProgram(kind, false, false)
        .module(functions
            .replace("D.", kind == Kind.CKKS ? "ckks." : "bgv.")
            .replace("ROTATE", kind == Kind.CKKS ? "ckks.rotate" : "bgv.rotate_cols"));
  }

  private static EncryptedFunction compile(String text) {
    return Program.parse(text).compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure());
  }

  private static void assertSlots(Object found, double tolerance, double... due) {
    assertArrayEquals(
        due,
        ((List<?>) found).stream().mapToDouble(x -> ((Number) x).doubleValue()).toArray(),
        tolerance);
  }

  private static void assertRefused(String text, String onLine, String words) {
    Program program = Program.parse(text);
    var e = assertThrows(ProgramException.class, () -> program
        .compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure())
        .run(RAMP));
    Diagnostic fault = e.diagnostics().get(0);
    assertTrue(
        fault.message().contains(words) && fault.sourceLine().contains(onLine),
        fault.format("test"));
  }

  private static Set<Integer> rotationKeys(EncryptedFunction function) {
    try (SecretKey key = function.newSecretKey()) {
      return key.evaluationKeys(function.keyRequest()).rotationSteps();
    }
  }

  @ParameterizedTest
  @EnumSource
  void amountsInALongLoopGetExactlyTheirKeys(Kind kind) {
    EncryptedFunction function = compile(text(kind, """
        func.func @f(%x: !ct4) -> !ct4 {
          %c3 = arith.constant 3 : index
          %c5 = arith.constant 5 : index
          %r = affine.for %i = 0 to 301 iter_args(%y = %x) -> (!ct4) {
            %k = arith.remsi %i, %c3 : index
            %by = arith.subi %k, %c5 : index
            %z = ROTATE %y, %by : index : !ct4
            affine.yield %z : !ct4
          }
          return %r : !ct4
        }"""));
    assertEquals(Set.of(-5, -4, -3), rotationKeys(function));
    // The amounts sum to -1205, which is 3 modulo 8.
    assertSlots(function.run(RAMP).get(0), 1e-5, 4, 5, 6, 7, 8, 1, 2, 3);
  }

  @ParameterizedTest
  @EnumSource
  void theRolesCanBeApartAndAnAmountMayComeFromTheServer(Kind kind) throws IOException {
    String text = text(kind, """
        func.func @f(%x: !ct4, %k: i32, %w: tensor<2xi1>, %zero: !ct4 {client.enc_zero_arg}) -> !ct4 {
          %y = ROTATE %x, %k : i32 : !ct4
          %p = lwe.rlwe_encode %w {encoding = #enc, ring = #plain} : tensor<2xi1> -> !pt
          %t = lwe.trivial_encrypt %p : !pt -> !ct4
          debug.validate %t {name = "t"} : !ct4
          %s = D.add %y, %t : (!ct4, !ct4) -> !ct4
          %r = D.add %s, %zero : (!ct4, !ct4) -> !ct4
          return %r : !ct4
        }""");
    EncryptedFunction client = compile(text);
    EncryptedFunction server = compile(text);
    try (SecretKey key = client.newSecretKey()) {
      var wire = new ByteArrayOutputStream();
      key.evaluationKeys(client.keyRequest()).writeTo(wire);
      for (Ciphertext input : client.encrypt(key.publicKey(), RAMP)) {
        input.writeTo(wire);
      }
      var in = new ByteArrayInputStream(wire.toByteArray());
      var evaluator = server.evaluator(server.scheme().readEvaluationKeys(in));
      List<Ciphertext> inputs =
          List.of(server.scheme().readCiphertext(in), server.scheme().readCiphertext(in));
      List<Ciphertext> first = evaluator.evaluate(inputs, -3, List.of(true, false));
      List<Ciphertext> second = evaluator.evaluate(inputs, 0, List.of(false, false));
      assertSlots(client.decrypt(key, first).get(0), 1e-5, 7, 7, 9, 1, 3, 3, 5, 5);
      assertSlots(client.decrypt(key, second).get(0), 1e-5, 1, 2, 3, 4, 5, 6, 7, 8);
      assertThrows(
          IllegalArgumentException.class,
          () -> evaluator.evaluate(inputs.subList(0, 1), 0, List.of(0, 0)));
      assertThrows(
          IllegalArgumentException.class,
          () -> server.evaluator(key.evaluationKeys(KeyRequest.none())));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 70})
  void opsMapOverTensorsAndMemoryHoldsCiphertexts(int count) {
    EncryptedFunction function = compile(text(Kind.BGV, """
        func.func @f(%x: tensor<Nx!ct4>, %w: tensor<Nx2xi8>) -> (!ct4, index) {
          %c1 = arith.constant 1 : index
          %p = lwe.rlwe_encode %w {encoding = #enc, ring = #plain} : tensor<Nx2xi8> -> tensor<Nx!pt>
          %m = bgv.mul_plain %p, %x : (tensor<Nx!pt>, tensor<Nx!ct4>) -> tensor<Nx!ct4>
          %t = bgv.rotate_cols %m, %c1 : index : tensor<Nx!ct4>
          %memory = memref.alloc() : memref<Nx!ct4>
          affine.for %i = 0 to N {
            %e = tensor.extract %t[%i] : tensor<Nx!ct4>
            %n = bgv.negate %e : !ct4
            memref.store %n, %memory[%i] : memref<Nx!ct4>
          }
          %r = memref.load %memory[%c1] : memref<Nx!ct4>
          return %r, %c1 : !ct4, index
        }""".replace("N", "" + count)));
    List<Object> results = function.run(
        IntStream.range(0, count).mapToObj(i -> List.of(i, 2, 3, 4)).toList(),
        Collections.nCopies(count, List.of(1, -10)));
    assertSlots(results.get(0), 0, 20, -3, 40, -1, 20, -3, 40, -1);
    assertEquals(BigInteger.ONE, results.get(1));
  }

  @Test
  void encryptionsAreNeverMergedAndDecodingIsSignedAndNarrow() {
    String text = text(Kind.BGV, """
        func.func @f(%v: tensor<2xi32>, %sk: !sk) -> (tensor<2xi16>, tensor<2xi8>) {
          %p = lwe.rlwe_encode %v {encoding = #enc, ring = #plain} : tensor<2xi32> -> !pt
          %a = lwe.rlwe_encrypt %p, %sk : (!pt, !sk) -> !ct4
          %b = lwe.rlwe_encrypt %p, %sk : (!pt, !sk) -> !ct4
          %c = bgv.add %a, %b : (!ct4, !ct4) -> !ct4
          %d = lwe.rlwe_decrypt %c, %sk : (!ct4, !sk) -> !pt
          %wide = lwe.rlwe_decode %d {encoding = #enc, ring = #plain} : !pt -> tensor<2xi16>
          %narrow = lwe.rlwe_decode %d {encoding = #enc, ring = #plain} : !pt -> tensor<2xi8>
          return %wide, %narrow : tensor<2xi16>, tensor<2xi8>
        }""".replace("!sk", "!pk")).replace("public_key", "secret_key");
    EncryptedFunction function = compile(text);
    assertEquals("[[-8, 300], [-8, 44]]", function.run(List.of(-4, 150)).toString());
    assertEquals(
        2,
        function.explain().lines().filter(line -> line.contains("rlwe_encrypt")).count());
  }

  @Test
  void helpersAreFoundByNameAndAlsoUnpackAResultInTheClear() {
    EncryptedFunction function = compile(text(Kind.BGV, """
        func.func @f(%x: !ct4, %w: tensor<2xi16>) -> (!ct4, tensor<2xi16>) {
          return %x, %w : !ct4, tensor<2xi16>
        }
        func.func @f__encrypt__arg1(%v: i16) -> tensor<2xi16> {
          %packed = tensor.splat %v : tensor<2xi16>
          return %packed : tensor<2xi16>
        }
        func.func @f__decrypt__result1(%packed: tensor<2xi16>) -> i16 {
          %c1 = arith.constant 1 : index
          %v = tensor.extract %packed[%c1] : tensor<2xi16>
          return %v : i16
        }"""));
    assertEquals("[[1, 2, 3, 4, 5, 6, 7, 8], 9]", function.run(RAMP, 9).toString());
  }

  @Test
  void aProductMeetsATermThatIsLevelsBelowIt() {
    EncryptedFunction function = compile(text(Kind.CKKS, """
        func.func @f(%x: !ct4, %p: !pt) -> !ct4 {
          %cube = orion.chebyshev %x {coefficients = [0.0, 0.75, 0.0, 0.25], domain_start = -1.0 : f64, domain_end = 1.0 : f64} : (!ct4) -> !ct4
          %product = ckks.mul_plain %x, %p : (!ct4, !pt) -> !ct4
          %r = ckks.sub %product, %cube : (!ct4, !ct4) -> !ct4
          return %r : !ct4
        }"""));
    assertSlots(function.run(List.of(1, -1), 3).get(0), 1e-7, 2, -2, 2, -2, 2, -2, 2, -2);
  }

  @Test
  void rowsSwapAndCoefficientsMultiplyAsPolynomials() {
    String swap = text(Kind.BFV, """
        func.func @f(%x: !ct4) -> !ct4 {
          %y = bgv.rotate_rows %x {static_shift = 1} : !ct4
          return %y : !ct4
        }""");
    assertSlots(
        compile(swap).run(IntStream.range(0, 64).toArray()).get(0),
        0,
        32,
        33,
        34,
        35,
        36,
        37,
        38,
        39);
    String product = text(Kind.BGV, """
        func.func @f(%x: !ct4, %p: !pt) -> !ct4 {
          %y = bgv.mul_plain %x, %p : (!ct4, !pt) -> !ct4
          return %y : !ct4
        }""").replace("full_crt_packing", "coefficient");
    assertSlots(
        compile(product).run(List.of(1, 1), List.of(1, -1)).get(0), 0, 1, 0, -1, 0, 0, 0, 0, 0);
  }

  @ParameterizedTest
  @EnumSource
  void aLinearTransformMayHoldItsDiagonals(Kind kind) {
    EncryptedFunction function = compile(text(kind, """
        func.func @f(%x: !ct4) -> !ct3 {
          %y = kernel.linear_transform %x {diagonals = dense<[[1, 2], [10, 0]]> : tensor<2x2xi32>, diagonal_indices = array<i64: 0, -1>} : !ct4 -> !ct3
          return %y : !ct3
        }"""));
    assertSlots(function.run(RAMP).get(0), 1e-5, 81, 4, 23, 8, 45, 12, 67, 16);
  }

  @Test
  void orionsOpsUseLevelsThatTheirTypesDoNotShow() {
    EncryptedFunction function = compile(text(Kind.CKKS, """
        func.func @f(%x: !ct4 {secret.secret}, %d: tensor<2x4xf64>) -> !ct4 {
          %minus = ckks.negate %x : !ct4
          %copy = ckks.negate %minus : !ct4
          %y = orion.linear_transform %copy, %d {diagonal_indices = array<i32: 0, 1>, slots = 4 : i32} : (!ct4, tensor<2x4xf64>) -> !ct4
          %z = orion.chebyshev %y {coefficients = [1.0, 0.0, 1.0], domain_start = 0.0 : f64, domain_end = 4.0 : f64} : (!ct4) -> !ct4
          %r = ckks.add %z, %x : (!ct4, !ct4) -> !ct4
          return %r : !ct4
        }"""));
    // y = (1, 1, 3, 3), and the series is (y - 2)^2 / 2.
    assertSlots(
        function
            .run(List.of(1, 0, 2, 1), List.of(List.of(1, 0, 1, 2), List.of(0, 0.5, 1, 1)))
            .get(0),
        1e-5,
        1.5,
        0.5,
        2.5,
        1.5,
        1.5,
        0.5,
        2.5,
        1.5);
  }

  @Test
  void bootstrappingExtendsTheChainUpwards() {
    String text = text(Kind.CKKS, """
        func.func @f(%x: !ct0) -> !ct3 {
          %y = ckks.bootstrap %x {targetLevel = 3} : !ct0 -> !ct3
          return %y : !ct3
        }""");
    assertSlots(
        compile(text).run(List.of(0.1, -0.8)).get(0),
        1e-4,
        0.1,
        -0.8,
        0.1,
        -0.8,
        0.1,
        -0.8,
        0.1,
        -0.8);
    var wide = EncryptedFunction.Options.DEFAULT.allowInsecure().bootstrapRange(1000);
    assertEquals(
        -900,
        (Double) ((List<?>) Program.parse(text).compileEncrypted(wide).run(-900).get(0)).get(0),
        0.01);
    var e = assertThrows(ProgramException.class, Program.parse(text)::compileEncrypted);
    assertTrue(e.getMessage().contains("below 128-bit")
        && e.diagnostics().get(0).sourceLine().contains("ckks.bootstrap"));
  }

  @Test
  void whatVerifiesButCannotRunIsRefusedAtItsPlace() {
    String identity = text(Kind.BGV, "func.func @f(%x: !ct4) -> !ct4 { return %x : !ct4 }");
    assertRefused(identity.replaceFirst("Q = \\[\\d+", "Q = [65537"), "@f", "other primes");
    assertRefused(
        identity.replaceFirst("P = \\[\\d+", "P = [1152921504606846976"), "module", "not a prime");
    assertRefused(identity.replace("logN = 6", "logN = 40"), "module", "logN is 40");
    assertRefused(
        identity.replace("plaintextModulus = 65537", "plaintextModulus = 257"),
        "@f",
        "another plaintext modulus");
    assertRefused(text(Kind.BGV, """
        func.func @f(%x: !ct4) -> !ct4 {
          %y = lwe.add %x, %x : !ct4
          return %y : !ct4
        }"""), "lwe.add", "CGGI");
    assertRefused(text(Kind.BGV, """
        func.func @f(%x: !ct4) -> tensor<1x!ct4> {
          %none = tensor.empty() : tensor<1x!ct4>
          %y = bgv.negate %none : tensor<1x!ct4>
          return %y : tensor<1x!ct4>
        }"""), "bgv.negate", "nothing has stored");
    assertRefused(text(Kind.BGV, """
        func.func @f(%x: !ct0) -> !ct0 {
          %w = arith.constant dense<[3, 1000, -77]> : tensor<3xi32>
          %p = lwe.rlwe_encode %w {encoding = #enc, ring = #plain} : tensor<3xi32> -> !pt
          %r = affine.for %i = 0 to 4 iter_args(%y = %x) -> (!ct0) {
            %z = bgv.mul_plain %y, %p : (!ct0, !pt) -> !ct0
            affine.yield %z : !ct0
          }
          return %r : !ct0
        }"""), "bgv.mul_plain", "noise");
  }

  @Test
  void withoutParametersTheRingComesFromTheTypes() {
    String text = text(Kind.BGV, "func.func @f(%x: !ct1) -> !ct1 { return %x : !ct1 }")
        .replaceFirst("attributes \\{scheme.*>}", "");
    assertEquals(8, compile(text).scheme().parameters().degree());
    assertSlots(compile(text).run(-5).get(0), 0, -5, -5, -5, -5, -5, -5, -5, -5);
    assertThrows(ProgramException.class, Program.parse(text)::compileEncrypted);
  }

  @Test
  void theExampleNetworkAgreesWithItsCleartext() throws IOException {
    Program program = Program.parse(Files.readString(Path.of("../examples/programs/network.mlir")));
    double[] x = new Random(1).doubles(8, -1, 1).toArray();
    List<?> clear = (List<?>) program.compile("cleartext").callPlain(x).get(0);
    assertSlots(
        program.compileEncrypted().run(x).get(0),
        1e-5,
        clear.stream().mapToDouble(y -> (Float) y).toArray());
  }

  @Test
  void theTypesPrintAsTheyParse() {
    Program program = Program.parse(
        text(Kind.CKKS, "func.func @f(%x: tensor<2x!ct1>, %p: !pt, %k: !pk) { return }"));
    for (Type type : program.compile().parameterTypes()) {
      assertEquals(type, Type.parse(type.toString()));
    }
  }
}
