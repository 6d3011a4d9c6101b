package org.polyring.bench.worker;

import java.util.Arrays;
import java.util.function.Supplier;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Chebyshev;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * CKKS through the default evaluator, on the problem's primes and at their top level. As in Lattigo,
 * there is no guard prime, and a digit has as many limbs as there are special primes.
 */
final class CkksJobs {
  private static final int MATRIX_SIZE = 256;
  private static final int POLYNOMIAL_DEGREE = 63;

  private record Keys(SecretKey secret, PublicKey encryption, EvaluationKeys evaluation) {}

  private final Problem problem;
  private final Ckks ckks;
  private final SecretKey secret;

  CkksJobs(Problem problem) {
    this(problem, problem.degree() / 2);
  }

  private CkksJobs(Problem problem, int slots) {
    this.problem = problem;
    this.ckks = Ckks.of(CkksParameters.builder()
        .degree(problem.degree())
        .slots(slots)
        .primes(problem.primes())
        .specialPrimes(problem.specialPrimes())
        .limbsPerDigit(problem.special())
        .scaleBits(problem.scaleBits())
        .guardPrime(false)
        .inputRange(-1, 1)
        .build());
    this.secret = ckks.newSecretKey();
  }

  /** a times b, relinearized and rescaled. */
  Job multiply() {
    CkksEvaluator on = evaluator(KeyRequest.multiplication());
    CkksCiphertext x = ckks.encrypt(problem.slotsA(), secret);
    CkksCiphertext y = ckks.encrypt(problem.slotsB(), secret);
    return decrypting(() -> on.multiply(x, y));
  }

  /** a, by one step. */
  Job rotate() {
    CkksEvaluator on = evaluator(KeyRequest.rotations(1));
    CkksCiphertext x = ckks.encrypt(problem.slotsA(), secret);
    return decrypting(() -> on.rotate(x, 1));
  }

  /** A dense matrix of entries from a, already encoded, times the start of b in sparse slots. */
  static Job matrix(Problem problem) {
    double[] entries = problem.reals(problem.a());
    var rows = new double[MATRIX_SIZE][MATRIX_SIZE];
    for (int row = 0; row < MATRIX_SIZE; row++) {
      int start = row * (MATRIX_SIZE + 1);
      Arrays.setAll(rows[row], column -> entries[(start + column) % entries.length] / 16);
    }
    var jobs = new CkksJobs(problem, MATRIX_SIZE);
    CkksCiphertext x = jobs.ckks.encrypt(Arrays.copyOf(problem.slotsB(), MATRIX_SIZE), jobs.secret);
    CkksMatrix matrix = CkksMatrix.of(jobs.ckks.parameters(), rows);
    CkksEvaluator on = jobs.evaluator(matrix.keyRequest());
    return jobs.decrypting(() -> on.multiply(matrix, x));
  }

  /** The Chebyshev series with coefficients b[k] / (k + 1), at a. */
  Job polynomial() {
    double[] b = problem.slotsB();
    var coefficients = new double[POLYNOMIAL_DEGREE + 1];
    Arrays.setAll(coefficients, k -> b[k] / (k + 1));
    CkksEvaluator on = evaluator(KeyRequest.multiplication());
    CkksCiphertext x = ckks.encrypt(problem.slotsA(), secret);
    Chebyshev series = Chebyshev.of(-1, 1, coefficients);
    return decrypting(() -> on.evaluate(series, x));
  }

  /** A secret, a public, a relinearization and one rotation key. They rotate the square of a. */
  Job generateKeys() {
    KeyRequest request = KeyRequest.multiplication().and(KeyRequest.rotations(1));
    var last = new Latest<>(() -> {
      SecretKey fresh = ckks.newSecretKey();
      return new Keys(fresh, fresh.publicKey(), fresh.evaluationKeys(request));
    });
    return new Job(last, () -> {
          Keys keys = last.value();
          CkksEvaluator on = ckks.evaluator(keys.evaluation());
          CkksCiphertext x = ckks.encrypt(problem.slotsA(), keys.encryption());
          return Job.reals(ckks.decrypt(on.rotate(on.multiply(x, x), 1), keys.secret()));
        })
        .withKeys(out -> last.value().evaluation().writeTo(out));
  }

  /** a, with the public key. */
  Job encrypt() {
    PublicKey key = secret.publicKey();
    double[] slots = problem.slotsA();
    return decrypting(() -> ckks.encrypt(slots, key));
  }

  Job decrypt() {
    CkksCiphertext x = ckks.encrypt(problem.slotsA(), secret);
    return Job.of(() -> ckks.decrypt(x, secret), Job::reals);
  }

  private CkksEvaluator evaluator(KeyRequest request) {
    return ckks.evaluator(secret.evaluationKeys(request));
  }

  private Job decrypting(Supplier<CkksCiphertext> operation) {
    return Job.of(operation, x -> Job.reals(ckks.decrypt(x, secret)));
  }
}
