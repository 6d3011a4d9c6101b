package org.polyring.bench.worker;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.tfhe.LookupTable;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** The bootstraps of {@code schemes}. */
final class BootstrapJobs {
  private static final int SECURE_DEGREE = 65536;
  private static final int CHECKED_MESSAGES = 8;

  private BootstrapJobs() {}

  /** Refreshes the complex slots a + ib from the lowest level. The twin has two threads. */
  static Job ckks(Problem problem) {
    var builder = CkksParameters.builder()
        .depth(9)
        .scaleBits(40)
        .inputRange(-1, 1)
        .guardPrime(false)
        .bootstrapping();
    CkksParameters parameters = problem.degree() < SECURE_DEGREE
        ? builder.insecureDegree(problem.degree()).build()
        : builder.build();
    Ckks ckks = Ckks.of(parameters);
    SecretKey secret = ckks.newSecretKey();
    EvaluationKeys keys = secret.evaluationKeys(KeyRequest.bootstrapping());
    CkksEvaluator on = ckks.evaluator(keys);
    on.bootstrapper(); // Encodes the matrices, which is part of the set-up.
    CkksEvaluator onTwo =
        Ckks.of(parameters.withExecutor(PolyringJobs.secondThread())).evaluator(keys);
    Plaintext slots = ckks.encode(problem.slotsA(), problem.slotsB());
    CkksCiphertext x = ckks.encrypt(slots, 0, parameters.scale(0), secret);
    Function<CkksCiphertext, Stream<?>> open = y -> Job.reals(ckks.decryptComplex(y, secret));
    return Job.of(() -> on.bootstrap(x), open)
        .withTwin(Job.of(() -> onTwo.bootstrap(x), open))
        .withKeys(keys::writeTo);
  }

  /** Adds one to the first message of a, and to some more for the result. */
  static Job tfhe(Problem problem, TfheParameters parameters) {
    Tfhe tfhe = Tfhe.of(parameters);
    TfheSecretKey secret = tfhe.newSecretKey();
    TfheEvaluator on = tfhe.evaluator(secret.evaluationKeys());
    int modulus = problem.moduli().get(0).intValueExact();
    LookupTable successor = tfhe.table(m -> (m + 1) % modulus);
    List<TfheCiphertext> inputs = problem.a().stream()
        .limit(CHECKED_MESSAGES)
        .map(m -> tfhe.encrypt(m.intValueExact(), secret))
        .toList();
    return Job.of(() -> on.bootstrap(inputs.get(0), successor), first -> {
      Stream<TfheCiphertext> others = inputs.stream().skip(1).map(x -> on.bootstrap(x, successor));
      return Stream.concat(Stream.of(first), others).map(y -> tfhe.decrypt(y, secret));
    });
  }
}
