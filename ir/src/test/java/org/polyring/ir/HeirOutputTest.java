package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.polyring.ir.EncryptedFunction.Options;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.ir.SchemeProgram.Value;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.ckks.CkksParameters;

/** What HEIR's larger and newer programs have: reserved levels, prepared matrices, debug calls, tight primes. */
class HeirOutputTest {
  private static final Options INSECURE = Options.DEFAULT.allowInsecure();
  private static final double[] X = {0.5, -1, 0.25, 0, 1, -0.5, 0.75, 0.1};

  private static String recurrence() throws IOException {
    return Files.readString(Path.of("../examples/programs/recurrence.mlir"));
  }

  private static double[] reals(List<Object> results) {
    return ((List<?>) results.get(0))
        .stream().mapToDouble(x -> ((Number) x).doubleValue()).toArray();
  }

  private static long[] chain(int degree, int firstBits, int bits, int levels) {
    return LongStream.concat(
            LongStream.of(NttPrimes.find(degree, firstBits, 1)),
            LongStream.of(NttPrimes.find(degree, bits, levels)))
        .toArray();
  }

  @Test
  void theExampleWithRolledLoopsAgreesWithItsCleartext() throws IOException {
    Program program = Program.parse(recurrence().replace("logN = 16", "logN = 6"));
    assertArrayEquals(
        reals(program.compile("cleartext").callPlain(X)),
        reals(program.compileEncrypted(INSECURE).run(X)),
        1e-5);
  }

  @Test
  void itsOwnParametersAreSecureWithTheBootstrapOnTheReservedLevels() throws IOException {
    var parameters =
        (CkksParameters) Program.parse(recurrence()).compileEncrypted().scheme().parameters();
    assertEquals(128, parameters.securityBits());
    assertEquals(65536, parameters.degree());
    assertEquals(8, parameters.slotCount());
    assertEquals(22, parameters.freshLevel());
    assertEquals(6, parameters.bootstrapParameters().level());
  }

  @Test
  void anInsecureProgramKeepsItsBootstrapAboveTheReservedLevels() {
    var writer = new SchemeProgram(Kind.CKKS, false, true, 6, chain(64, 50, 40, 25), new long[0]);
    Value x = writer.argument(0, Arrays.stream(X).boxed().toList());
    while (x.level() > 0) {
      Value square = writer.rescale(writer.relinearize(writer.product(x, x)));
      x = writer.withPlain(square, "sub_plain", List.of(0.5), false);
    }
    Value fresh = writer.bootstrap(x, 3);
    Value result = writer.rescale(writer.relinearize(writer.product(fresh, fresh)));
    EncryptedFunction function = Program.parse(writer.text(result)).compileEncrypted(INSECURE);
    assertEquals(
        25,
        ((CkksParameters) function.scheme().parameters()).bootstrapParameters().level());
    assertArrayEquals(reals(List.of(result.slots())), reals(function.run(X, X)), 1e-5);
  }

  @Test
  void fiveBitsAboveTheScaleServeABootstrapOfUnitValues() {
    var writer = new SchemeProgram(Kind.CKKS, false, false, 6, chain(64, 60, 55, 2), new long[0]);
    String text = writer.module("""
            func.func @f(%x: !ct0) -> !ct2 {
              %y = ckks.bootstrap %x : !ct0 -> !ct2
              return %y : !ct2
            }""").replace("logDefaultScale = 40", "logDefaultScale = 55");
    EncryptedFunction function = Program.parse(text).compileEncrypted(INSECURE);
    assertArrayEquals(X, reals(function.run(X)), 1e-3);
    var e = assertThrows(ProgramException.class, () -> function.run(3));
    assertTrue(
        e.getMessage().contains("first-mod-bits less scaling-mod-bits is 7"), e.getMessage());
  }

  @ParameterizedTest
  @EnumSource
  void aPreparedMatrixIsFilledUpWithZerosAndPassesThroughCalls(Kind kind) {
    String text = new SchemeProgram(kind, true, false).module("""
        func.func private @apply(%x: tensor<1x!ct4>, %m: PREPARED) -> tensor<1x!ct3> {
          %y = kernel.apply_linear_transform %x, %m <diagonal_indices = [0, -1], diagonal_width = 2>
              : tensor<1x!ct4>, <level = 4, slots = 4, log_bsgs_ratio = 1> -> tensor<1x!ct3>
          return %y : tensor<1x!ct3>
        }
        func.func @f(%x: tensor<1x!ct4>, %d: tensor<3x2xi32>) -> tensor<1x!ct3> {
          %m = kernel.prepare_linear_transform %d <diagonal_indices = [0, -1], source_row_indices = [2, 0]>
              : tensor<3x2xi32> -> <level = 4, slots = 4, log_bsgs_ratio = 1>
          %y = call @apply(%x, %m) : (tensor<1x!ct4>, PREPARED) -> tensor<1x!ct3>
          return %y : tensor<1x!ct3>
        }""".replace(
        "PREPARED", "!kernel.prepared_linear_transform<level = 4, slots = 4, log_bsgs_ratio = 1>"));
    EncryptedFunction function = Program.parse(text).compileEncrypted(INSECURE);
    // The second call must not meet the matrix that the first one has left.
    for (int d = 1; d <= 2; d++) {
      List<Object> rows =
          function.run(new int[][] {{1, 2, 3, 4}}, new int[][] {{10, 0}, {7, 7}, {d, 2}});
      assertArrayEquals(
          new double[] {40 + d, 4, 0, 0, 40 + d, 4, 0, 0},
          Arrays.copyOf(reals(List.copyOf((List<?>) rows.get(0))), 8),
          1e-5);
    }
  }

  @Test
  void aMatrixWhoseTypeAwaitsARescaleIsRescaledOnce() {
    var writer = new SchemeProgram(Kind.CKKS, false, true);
    Value x = writer.argument(0, Arrays.stream(X).boxed().toList());
    Value result = writer.rescale(writer.doubledByMatrix(x));
    assertArrayEquals(
        reals(List.of(result.slots())),
        reals(Program.parse(writer.text(result)).compileEncrypted(INSECURE).run(X, X)),
        1e-6);
  }

  @Test
  void orionsSeriesMayLowerItsType() {
    String text = new SchemeProgram(Kind.CKKS, false, false).module("""
        func.func @f(%x: !ct4) -> !ct1 {
          %y = orion.chebyshev %x {coefficients = [0.5, 0.0, 0.5], domain_start = -1.0, domain_end = 1.0} : (!ct4) -> !ct1
          return %y : !ct1
        }""");
    assertEquals(0.25, reals(Program.parse(text).compileEncrypted(INSECURE).run(0.5))[0], 1e-6);
  }

  @Test
  void aDebugCallChangesNothingAndShowsInAProfile() {
    String text = new SchemeProgram(Kind.BGV, false, false).module("""
        func.func private @__heir_debug_0(!pk, tensor<2x!ct4>)
        func.func @f(%key: !pk, %x: !ct4 {secret.secret}) -> !ct4 {
          %c0 = arith.constant 0 : index
          %none = tensor.empty() : tensor<2x!ct4>
          %one = tensor.insert %x into %none[%c0] : tensor<2x!ct4>
          call @__heir_debug_0(%key, %one) {debug.name = "x"} : (!pk, tensor<2x!ct4>) -> ()
          return %x : !ct4
        }""");
    var heard = new ArrayList<String>();
    List<Object> results = Program.parse(text)
        .compileEncrypted(INSECURE)
        .withListener(new EncryptedFunction.Listener() {
          @Override
          public void stepDone(String op, int line, Duration time, double bitsLeft) {
            heard.add(op + (bitsLeft > 100));
          }
        })
        .run(7);
    assertEquals(7, reals(results)[0]);
    assertEquals(List.of("func.calltrue"), heard);
  }

  /** With these primes about one run in 2,500 would decrypt wrongly. */
  @Test
  void theTightestPrimesAreWidenedWithinTheSecurityOfTheirDegree() {
    long[] q = {67239937, 268582913, 268664833};
    var writer = new SchemeProgram(Kind.BGV, false, true, 13, q, NttPrimes.find(8192, 30, 2));
    Value x = writer.argument(0, Collections.nCopies(SchemeProgram.SLOTS, 3.0));
    while (x.level() > 0) {
      x = writer.rescale(writer.relinearize(writer.product(x, x)));
    }
    EncryptedFunction function = Program.parse(writer.text(x)).compileEncrypted();
    RlweParameters parameters = function.scheme().parameters();
    assertEquals(128, parameters.securityBits());
    assertEquals(8192, parameters.degree());
    for (int level = 0; level < q.length; level++) {
      assertEquals(q[level] % SchemeProgram.T, parameters.prime(level) % SchemeProgram.T);
    }
    int[] threes = {3, 3, 3, 3, 3, 3, 3, 3};
    assertEquals(81, reals(function.run(threes, threes))[0]);
  }

  @Test
  void theNameOfAResourceIsNoOp() {
    List<Diagnostic> faults = Program.verifySplit("""
        func.func @f() {
          linalg.fill
          return
        }
        {-# dialect_resources: { builtin: { weights_torch.float32: "0x04000000", b.c: "0x04000000" } } #-}
        """, Map.of());
    assertEquals(
        List.of("the op 'linalg.fill' is not supported"),
        faults.stream().map(Diagnostic::message).toList());
  }
}
