package org.polyring.bench.worker;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;

/**
 * The product of the slots a and b through the default evaluators of BGV and BFV. The moduli are t,
 * then the primes, the special one last.
 */
final class IntegerJobs {
  private IntegerJobs() {}

  /** Multiplies, relinearizes, and drops a prime. */
  static Job bgv(Problem problem) {
    return multiply(
        problem,
        Bgv.of(BgvParameters.builder()
            .degree(problem.degree())
            .plaintextModulus(problem.primes()[0])
            .primes(chain(problem))
            .specialPrimes(problem.specialPrimes())
            .build()));
  }

  /** Multiplies and relinearizes. */
  static Job bfv(Problem problem) {
    return multiply(
        problem,
        Bfv.of(BfvParameters.builder()
            .degree(problem.degree())
            .plaintextModulus(problem.primes()[0])
            .primes(chain(problem))
            .specialPrimes(problem.specialPrimes())
            .build()));
  }

  private static long[] chain(Problem problem) {
    return Arrays.stream(problem.primes()).skip(1).toArray();
  }

  private static <C extends Ciphertext> Job multiply(Problem problem, Scheme<C, long[]> scheme) {
    SecretKey secret = scheme.newSecretKey();
    Evaluator<C, long[]> on = scheme.evaluator(secret.evaluationKeys(KeyRequest.multiplication()));
    C x = scheme.encrypt(Problem.words(problem.a()), secret);
    C y = scheme.encrypt(Problem.words(problem.b()), secret);
    return Job.of(
        () -> on.multiply(x, y), z -> LongStream.of(scheme.decrypt(z, secret)).boxed());
  }
}
