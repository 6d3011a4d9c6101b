package org.polyring.bench.worker;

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

/** The CKKS bootstrap of {@code schemes}. */
final class BootstrapJobs {
  private static final int SECURE_DEGREE = 65536;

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
}
