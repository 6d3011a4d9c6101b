package org.polyring.bench.worker;

import java.math.BigInteger;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;
import org.polyring.schemes.tfhe.TfheParameters;

/** Polyring's entry for each operation, through the public API. */
final class PolyringJobs {
  private PolyringJobs() {}

  static Job load(Problem problem) {
    return switch (problem.operation()) {
      case "product" ->
        product(problem, Ring.negacyclic(problem.degree(), problem.moduli().get(0)));
      case "two-threads" -> productOnTwoThreads(problem);
      case "decode" -> ConversionJobs.decode(problem);
      case "bytes" -> ConversionJobs.writeAndRead(problem);
      case "bfv-multiply" -> new BfvEngineJobs(problem).multiply();
      case "bfv-relinearize" -> new BfvEngineJobs(problem).relinearize();
      case "bfv-rotate" -> new BfvEngineJobs(problem).rotate();
      case "ckks-rescale" -> CkksEngineJobs.rescale(problem);
      case "ckks-steps" -> new CkksEngineJobs(problem).multiplyInSteps();
      case "ckks-fused" -> new CkksEngineJobs(problem).multiplyFused();
      case "hoisted" -> new CkksEngineJobs(problem).hoistedRotation(/* modDown= */ false);
      case "hoisted-down" -> new CkksEngineJobs(problem).hoistedRotation(/* modDown= */ true);
      case "tfhe-bootstrap" -> TfheEngineJobs.bootstrap(problem);
      case "ckks-multiply" -> new CkksJobs(problem).multiply();
      case "ckks-rotate" -> new CkksJobs(problem).rotate();
      case "ckks-matrix" -> CkksJobs.matrix(problem);
      case "ckks-polynomial" -> new CkksJobs(problem).polynomial();
      case "ckks-keys" -> new CkksJobs(problem).generateKeys();
      case "ckks-encrypt" -> new CkksJobs(problem).encrypt();
      case "ckks-decrypt" -> new CkksJobs(problem).decrypt();
      case "bgv-product" -> IntegerJobs.bgv(problem);
      case "bfv-product" -> IntegerJobs.bfv(problem);
      case "ckks-bootstrap" -> BootstrapJobs.ckks(problem);
      case "circuit-network" -> CircuitJobs.network(problem);
      case "circuit-relu" -> CircuitJobs.relu(problem, /* bootstraps= */ true);
      case "circuit-relu-levels" -> CircuitJobs.relu(problem, /* bootstraps= */ false);
      case "tfhe-original" -> new TfheJobs(problem, TfheParameters.ORIGINAL).successors();
      case "tfhe-gates" -> new TfheJobs(problem, TfheParameters.TFHE_GO_BINARY).successors();
      case "tfhe-4-bit", "tfhe-4-bit-batch" ->
        new TfheJobs(problem, TfheParameters.TFHE_GO_UINT4).successors();
      case "tfhe-gates-128", "tfhe-gates-128-batch" ->
        new TfheJobs(problem, TfheParameters.GATES).successors();
      case "tfhe-4-bit-128", "tfhe-4-bit-128-batch" ->
        new TfheJobs(problem, TfheParameters.UINT4).successors();
      case "tfhe-multiply" -> new TfheJobs(problem, TfheParameters.UINT4).multiplyOnTwoThreads();
      default -> onArrays(problem);
    };
  }

  /** The twin is the same on one thread. */
  private static Job productOnTwoThreads(Problem problem) {
    Ring ring = Ring.rns(problem.degree(), problem.primes());
    return product(problem, ring.withExecutor(secondThread())).withTwin(product(problem, ring));
  }

  /** The caller's thread is the first. */
  static Executor secondThread() {
    return new ForkJoinPool(1);
  }

  private static Job product(Problem problem, Ring ring) {
    Poly a = ring.fromBigIntegers(problem.a().toArray(BigInteger[]::new));
    Poly b = ring.fromBigIntegers(problem.b().toArray(BigInteger[]::new));
    Poly out = ring.zero();
    return new Job(() -> a.multiply(b, out), () -> Stream.of(out.toBigIntegers()));
  }

  private static Job onArrays(Problem problem) {
    long q = problem.moduli().get(0).longValueExact();
    NttPlan plan = NttPlan.of(problem.degree(), q);
    Modulus modulus = Modulus.of(q);
    long[] a = Problem.words(problem.a());
    long[] b = Problem.words(problem.b());
    Consumer<long[]> operation =
        switch (problem.operation()) {
          case "forward" -> plan::forward;
          case "inverse" -> plan::inverse;
          case "multiply" -> out -> modulus.multiply(a, b, out);
          case "multiply-add" -> out -> modulus.multiplyAdd(a, b[0], b, out);
          default -> throw new IllegalArgumentException("unknown operation " + problem.operation());
        };
    long[] buffer = a.clone();
    return new Job(() -> operation.accept(buffer), () -> {
      long[] fresh = a.clone(); // Transforms have overwritten the buffer.
      operation.accept(fresh);
      return LongStream.of(fresh).boxed();
    });
  }
}
