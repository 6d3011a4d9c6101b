package org.polyring.programs.gpu;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.Device;
import org.polyring.schemes.tfhe.LookupTable;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** A batch of TFHE lookups on a device, each of which adds one to its message. */
final class Lookups {
  private final Tfhe tfhe;
  private final TfheSecretKey secret;
  private final TfheEvaluator on;
  private final int modulus;
  private final LookupTable next;
  private final List<TfheCiphertext> inputs;

  Lookups(Tfhe tfhe, Device device, int count) {
    int modulus = tfhe.parameters().messageModulus();
    TfheSecretKey secret = tfhe.newSecretKey();
    this.tfhe = tfhe;
    this.secret = secret;
    this.modulus = modulus;
    this.on = tfhe.evaluator(secret.evaluationKeys(), device);
    this.next = tfhe.table(m -> (m + 1) % modulus);
    this.inputs = IntStream.range(0, count)
        .mapToObj(i -> tfhe.encrypt(i % modulus, secret))
        .toList();
  }

  List<TfheCiphertext> run() {
    return on.bootstrap(inputs, next);
  }

  TfheCiphertext runFirst() {
    return on.bootstrap(inputs.get(0), next);
  }

  /** An FFT rounds, so two engines agree in their messages and not in their bits. */
  void check(List<TfheCiphertext> results) {
    Mismatch.unlessEqual(
        IntStream.range(0, inputs.size()).mapToObj(i -> (i + 1) % modulus).toList(),
        results.stream().map(x -> tfhe.decrypt(x, secret)).toList(),
        () -> "a lookup in " + tfhe);
  }
}
