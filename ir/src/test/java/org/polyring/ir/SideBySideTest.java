package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.polyring.ir.EncryptedFunction.Options;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.SecretKey;

/** An executor changes when steps run, and nothing that a caller sees. */
class SideBySideTest {
  private static final Options SERIAL = Options.DEFAULT.allowInsecure();
  private static final int[] X = {1, 2, 3, 4, 5, 6, 7, 8};

  /** The loop stays rolled, and has far more steps than wait at a time. */
  private static Program program(Kind kind, String term) {
    return Program.parse(new SchemeProgram(kind, false, false).module("""
            func.func @f(%x: !ct4, %w: tensor<300x8xi32>) -> (!ct4, tensor<2x!ct4>) {
              %c5 = arith.constant 5 : index
              %pair = tensor.splat %x : tensor<2x!ct4>
              %sum:2 = affine.for %i = 0 to 300 iter_args(%partial = %x, %both = %pair) -> (!ct4, tensor<2x!ct4>) {
                %k = arith.remui %i, %c5 : index
                %row = tensor.extract_slice %w[%i, 0] [1, 8] [1, 1] : tensor<300x8xi32> to tensor<8xi32>
                %p = lwe.rlwe_encode %row {encoding = #enc, ring = #plain} : tensor<8xi32> -> !pt
                %turned = ROTATE %x, %k : index : !ct4
                %shifted = D.add_plain %turned, %p : (!ct4, !pt) -> !ct4
                %term = TERM
                %next = D.add %partial, %term : (!ct4, !ct4) -> !ct4
                %others = D.negate %both : tensor<2x!ct4>
                affine.yield %next, %others : !ct4, tensor<2x!ct4>
              }
              return %sum#0, %sum#1 : !ct4, tensor<2x!ct4>
            }""".replace("TERM", term)
        .replace("D.", kind == Kind.CKKS ? "ckks." : "bgv.")
        .replace("ROTATE", kind == Kind.CKKS ? "ckks.rotate" : "bgv.rotate_cols")));
  }

  private static int[][] weights() {
    var random = new Random(3);
    return Stream.generate(() -> random.ints(8, -9, 9).toArray()).limit(300).toArray(int[][]::new);
  }

  private static List<Object> seen(
      EncryptedFunction function, EvaluationKeys keys, List<Ciphertext> inputs) {
    var seen = new ArrayList<Object>();
    Thread caller = Thread.currentThread();
    function
        .withListener(new EncryptedFunction.Listener() {
          @Override
          public void stepDone(String op, int line, Duration time, double bitsLeft) {
            assertEquals(caller, Thread.currentThread());
            seen.add(List.of(op, line, bitsLeft));
          }
        })
        .evaluator(keys)
        .evaluate(inputs, (Object) weights())
        .forEach(result -> seen.add(result.polynomials()));
    return seen;
  }

  @ParameterizedTest
  @EnumSource
  void theResultsAndTheProfileAreThoseOfOneThread(Kind kind) {
    Program program = program(kind, "D.sub %shifted, %x : (!ct4, !ct4) -> !ct4");
    EncryptedFunction serial = program.compileEncrypted(SERIAL);
    EncryptedFunction parallel =
        program.compileEncrypted(SERIAL.executor(ForkJoinPool.commonPool()));
    try (SecretKey secret = parallel.newSecretKey()) {
      EvaluationKeys keys = secret.evaluationKeys(parallel.keyRequest());
      List<Ciphertext> inputs = serial.encrypt(secret, (Object) X);
      assertEquals(seen(serial, keys, inputs), seen(parallel, keys, inputs));
    }
  }

  @Test
  void aFaultIsThatOfOneThreadEvenIfTheExecutorRunsNothing() {
    Program program = program(Kind.BGV, "D.mul_plain %partial, %p : (!ct4, !pt) -> !ct4");
    var faults = new HashSet<List<Diagnostic>>();
    for (Options options : List.of(SERIAL, SERIAL.executor(task -> {}))) {
      EncryptedFunction function = program.compileEncrypted(options);
      try (SecretKey secret = function.newSecretKey()) {
        var server = function.evaluator(secret.evaluationKeys(function.keyRequest()));
        List<Ciphertext> inputs = function.encrypt(secret, (Object) X);
        faults.add(
            assertThrows(ProgramException.class, () -> server.evaluate(inputs, (Object) weights()))
                .diagnostics());
      }
    }
    assertEquals(1, faults.size(), faults::toString);
    assertTrue(faults.iterator().next().get(0).sourceLine().contains("mul_plain"));
  }
}
