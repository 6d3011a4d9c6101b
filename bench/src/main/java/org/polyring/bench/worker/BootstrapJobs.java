package org.polyring.bench.worker;

import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.bench.BootstrapCase;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;

/** The CKKS bootstrap of {@code schemes}. */
final class BootstrapJobs {
  private BootstrapJobs() {}

  /** Refreshes the complex slots a + ib. One variant has two threads, and one only the real a. */
  static Job ckks(Problem problem) {
    var setUp = BootstrapCase.of(problem.degree());
    Ckks ckks = setUp.ckks();
    SecretKey secret = setUp.secret();
    CkksEvaluator on = setUp.on();
    CkksEvaluator onTwo =
        Ckks.of(ckks.parameters().withExecutor(PolyringJobs.secondThread())).evaluator(on.keys());
    CkksCiphertext complex = setUp.exhausted(problem.slotsA(), problem.slotsB());
    CkksCiphertext real = setUp.exhausted(problem.slotsA());
    Function<CkksCiphertext, Stream<?>> bothParts = y -> Job.reals(ckks.decryptComplex(y, secret));
    return Job.of(() -> on.bootstrap(complex), bothParts)
        .withVariant("two-threads", Job.of(() -> onTwo.bootstrap(complex), bothParts))
        .withVariant(
            "real", Job.of(() -> on.bootstrap(real), y -> Job.reals(ckks.decrypt(y, secret))))
        .withKeys(on.keys()::writeTo);
  }
}
