package org.polyring.bench.worker;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.math.BigInteger;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.polyring.Parameters;
import org.polyring.bench.Inputs;

/** Without its peer a row is skipped, so our side is checked here against the cleartext. */
class JobsTest {
  private static final int DEGREE = 4096;
  private static final int SLOTS = DEGREE / 2;
  private static final long[] PRIMES = Parameters.modulusChain(DEGREE, 36, 32, 37);
  private static final long T = 40961;

  private static Problem problem(String operation, LongStream words) {
    List<BigInteger> moduli = words.mapToObj(BigInteger::valueOf).toList();
    BigInteger bound = moduli.stream().sorted().findFirst().orElseThrow();
    List<BigInteger> a = List.of(Inputs.residues(DEGREE, bound, 1));
    return new Problem(operation, DEGREE, moduli, a, List.of(Inputs.residues(DEGREE, bound, 2)), 1);
  }

  private static Problem ckks(String operation) {
    return problem(operation, LongStream.of(PRIMES));
  }

  private static void assertGives(Problem problem, int count, IntToDoubleFunction expected) {
    Job job = PolyringJobs.load(problem);
    job.operation().run();
    assertArrayEquals(
        IntStream.range(0, count).mapToDouble(expected).toArray(),
        job.result().get().mapToDouble(value -> ((Number) value).doubleValue()).toArray(),
        1e-2,
        problem.operation());
  }

  @Test
  void ckksRowsComputeWhatTheySay() {
    Problem operands = ckks("");
    double[] a = operands.slotsA();
    double[] b = operands.slotsB();
    for (String product : List.of("ckks-steps", "ckks-fused", "ckks-multiply")) {
      assertGives(ckks(product), SLOTS, i -> a[i] * b[i]);
    }
    assertGives(ckks("ckks-rotate"), SLOTS, i -> a[(i + 1) % SLOTS]);
    assertGives(ckks("ckks-keys"), SLOTS, i -> Math.pow(a[(i + 1) % SLOTS], 2));
    assertGives(ckks("ckks-encrypt"), SLOTS, i -> a[i]);
    assertGives(ckks("ckks-decrypt"), SLOTS, i -> a[i]);
  }

  @Test
  void integerRowsMultiplySlots() {
    for (String product : List.of("bgv-product", "bfv-product", "bfv-relinearize")) {
      Problem p = problem(product, LongStream.concat(LongStream.of(T), LongStream.of(PRIMES)));
      assertGives(
          p, DEGREE, i -> (double) (p.a().get(i).longValue() * p.b().get(i).longValue() % T));
    }
  }

  @Test
  void tfheRowsLookUpAndMultiply() {
    for (String lookups : List.of("tfhe-4-bit-128", "tfhe-4-bit-128-batch")) {
      Problem p = tfhe(lookups, 16);
      assertGives(p, 16, i -> (p.a().get(i).intValue() + 1) % 16);
    }
    Problem p = tfhe("tfhe-multiply", 1L << 32);
    assertGives(p, 1, i ->
        (double) Integer.toUnsignedLong(p.a().get(0).intValue() * p.b().get(0).intValue()));
  }

  private static Problem tfhe(String operation, long modulus) {
    Problem large = problem(operation, LongStream.of(modulus));
    return new Problem(operation, 256, large.moduli(), large.a(), large.b(), 0);
  }
}
