package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.function.Executable;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.EngineUnderTest;

/** A secret and its evaluator, made from a seed so that every run is the same. */
final class Party {
  static final Party ORIGINAL = new Party(TfheParameters.ORIGINAL.withInsecureSizes(4, 32), 1);
  static final Party GATES = new Party(TfheParameters.GATES.withInsecureSizes(6, 32), 2);
  static final Party UINT4 = new Party(TfheParameters.UINT4.withInsecureSizes(8, 256), 3);
  static final Party TFHE_GO_BINARY =
      new Party(TfheParameters.TFHE_GO_BINARY.withInsecureSizes(6, 32), 4);
  static final Party TFHE_GO_UINT4 =
      new Party(TfheParameters.TFHE_GO_UINT4.withInsecureSizes(8, 256), 5);

  final Tfhe tfhe;
  final TfheSecretKey key;
  final TfheEvaluator on;
  final Sampler sampler;

  Party(TfheParameters parameters, int seed) {
    sampler = Sampler.fromSeed(Arrays.copyOf(new byte[] {(byte) seed}, 32));
    tfhe = Tfhe.of(parameters);
    key = TfheSecretKey.generate(parameters, sampler);
    on = tfhe.evaluator(KeyGeneration.evaluationKeys(key, sampler), EngineUnderTest.ENGINE);
  }

  static List<Party> all() {
    return List.of(GATES, UINT4, ORIGINAL, TFHE_GO_BINARY, TFHE_GO_UINT4);
  }

  static void assertFails(Class<? extends Exception> type, Executable call, String cause) {
    String message = assertThrows(type, call).getMessage();
    assertTrue(message.contains(cause), message);
  }

  static void assertRefused(Executable call, String cause) {
    assertFails(IllegalArgumentException.class, call, cause);
  }

  TfheCiphertext encrypt(int message, int largest) {
    return tfhe.encrypt(message, largest, key);
  }

  int decrypt(TfheCiphertext x) {
    return tfhe.decrypt(x, key);
  }

  @Override
  public String toString() {
    return tfhe.toString();
  }
}
