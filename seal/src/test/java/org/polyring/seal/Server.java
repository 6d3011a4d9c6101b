package org.polyring.seal;

import static org.polyring.seal.Request.Part.GALOIS;
import static org.polyring.seal.Request.Part.PUBLIC;
import static org.polyring.seal.Request.Part.RELINEARIZATION;
import static org.polyring.seal.Request.Part.SECRET;
import static org.polyring.seal.Request.Part.SHORT;
import static org.polyring.seal.Request.Part.X;
import static org.polyring.seal.Request.Part.Y;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerScheme;

/** Answers a request of {@code client.js} in its own compression and form. {@code .ci/seal} runs it. */
record Server<C extends Ciphertext>(Request request, SealScheme<C> seal) {
  private static final KeyRequest ROTATION = KeyRequest.rotations(-2);

  public static void main(String[] args) throws IOException {
    for (Request request : Request.in(Path.of(args[0]))) {
      try (OutputStream out = Files.newOutputStream(Path.of(args[0], request + ".answer"))) {
        of(request).answer(out);
      }
    }
  }

  static Server<?> of(Request request) throws IOException {
    SealOptions options =
        request.word(1).equals("8192") ? SealOptions.DEFAULT.allow2018Table() : Request.TINY;
    return new Server<>(
        request,
        request.parameters(
            switch (request.word(2)) {
              case "zlib" -> options.zlib().shake256();
              case "zstd" -> options.zstd();
              default -> options;
            }));
  }

  Programs<C> programs() throws IOException {
    return new Programs<>(
        seal.scheme().evaluator(seal.readKeys(request.open(RELINEARIZATION), request.open(GALOIS))),
        seal.readPublicKey(request.open(PUBLIC)),
        seal.readCiphertext(request.open(X), -9, 9),
        seal.readCiphertext(request.open(Y), -5, 5),
        seal.readCiphertext(request.open(SHORT), 3, 1, 4));
  }

  /** The parameters, three keys and x as a Java client would send them, and then each program's result. */
  void answer(OutputStream out) throws IOException {
    SecretKey secret = seal.readSecretKey(request.open(SECRET));
    Programs<C> programs = programs();
    Plaintext x = Programs.encode(seal.scheme(), request.expected().get("x"));
    seal.writeParameters(out);
    if (request.word(3).equals("seeded")) {
      seal.writeSeededPublicKey(secret, out);
      seal.writeSeededRelinearizationKeys(secret, out);
      seal.writeSeededGaloisKeys(ROTATION, secret, out);
      seal.writeSeeded(x, secret, out);
    } else {
      EvaluationKeys keys = seal instanceof SealBgv
          ? programs.on().keys()
          : secret.evaluationKeys(KeyRequest.multiplication().and(ROTATION));
      seal.write(secret.publicKey(), out);
      seal.writeRelinearizationKeys(keys, out);
      seal.writeGaloisKeys(keys, out);
      seal.write(seal.scheme().encrypt(x, programs.key()), out);
    }
    for (String name : request.expected().keySet()) {
      C result = programs.run(name);
      requireTrueEstimate(name, result, secret);
      seal.write(result, out);
    }
  }

  @SuppressWarnings("unchecked") // A scheme takes its own ciphertexts.
  private void requireTrueEstimate(String name, C result, SecretKey secret) {
    if (result instanceof IntegerCiphertext integers) {
      double measured =
          ((IntegerScheme<IntegerCiphertext>) seal.scheme()).measureNoiseBudget(integers, secret);
      if (measured < integers.noiseBudget()) {
        throw new AssertionError("%s, %s: the budget is %s, but the estimate promises %s"
            .formatted(request, name, measured, integers.noiseBudget()));
      }
    }
  }
}
