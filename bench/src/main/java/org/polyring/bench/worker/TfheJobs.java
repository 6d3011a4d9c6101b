package org.polyring.bench.worker;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.schemes.tfhe.LookupTable;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** The lookups and integers of {@code schemes}. */
final class TfheJobs {
  private static final int MESSAGES = 16;
  private static final int SMOKE_DIMENSION = 8;

  private final Problem problem;
  private final Tfhe tfhe;
  private final TfheSecretKey secret;
  private final TfheEvaluator on;

  /** Below the set's own degree, the sizes are insecure. */
  TfheJobs(Problem problem, TfheParameters set) {
    this.problem = problem;
    tfhe = Tfhe.of(
        problem.degree() < set.degree()
            ? set.withInsecureSizes(SMOKE_DIMENSION, problem.degree())
            : set);
    secret = tfhe.newSecretKey();
    on = tfhe.evaluator(secret.evaluationKeys());
  }

  /** Adds one to the first message of a, or to 16 as a batch. The result has all 16. */
  Job successors() {
    int timed = problem.operation().endsWith("-batch") ? MESSAGES : 1;
    int modulus = problem.moduli().get(0).intValueExact();
    LookupTable successor = tfhe.table(m -> (m + 1) % modulus);
    List<TfheCiphertext> inputs = problem.a().stream()
        .limit(MESSAGES)
        .map(m -> tfhe.encrypt(m.intValueExact(), secret))
        .toList();
    return Job.of(() -> on.bootstrap(inputs.subList(0, timed), successor), first -> {
      List<TfheCiphertext> others = on.bootstrap(inputs.subList(timed, MESSAGES), successor);
      return Stream.concat(first.stream(), others.stream()).map(y -> tfhe.decrypt(y, secret));
    });
  }

  /** The first values of a and b, as 32 bits. The twin is the same on one thread. */
  Job multiplyOnTwoThreads() {
    TfheInteger x = encrypt(problem.a().get(0)), y = encrypt(problem.b().get(0));
    TfheIntegerEvaluator onOne = on.integers();
    TfheIntegerEvaluator onTwo = on.withExecutor(PolyringJobs.secondThread()).integers();
    Function<TfheInteger, Stream<?>> open = product -> Stream.of(tfhe.decrypt(product, secret));
    return Job.of(() -> onTwo.multiply(x, y), open)
        .withTwin(Job.of(() -> onOne.multiply(x, y), open));
  }

  private TfheInteger encrypt(BigInteger value) {
    return tfhe.encryptInteger(value, Integer.SIZE, secret);
  }
}
