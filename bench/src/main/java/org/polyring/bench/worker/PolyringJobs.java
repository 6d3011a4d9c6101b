package org.polyring.bench.worker;

import java.math.BigInteger;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;

/** Polyring's entry for each operation, through the public API. */
final class PolyringJobs {
  private PolyringJobs() {}

  static Job load(Problem problem) {
    return switch (problem.operation()) {
      case "product" ->
        product(problem, Ring.negacyclic(problem.degree(), problem.moduli().get(0)));
      case "rns-product" -> product(problem, rns(problem));
      case "bfv-multiply" -> new BfvJobs(problem).multiply();
      case "bfv-relinearize" -> new BfvJobs(problem).relinearize();
      case "bfv-rotate" -> new BfvJobs(problem).rotate();
      case "ckks-rescale" -> FheJobs.rescale(problem);
      case "tfhe-bootstrap" -> FheJobs.bootstrap(problem);
      default -> onArrays(problem);
    };
  }

  static Job productOnTwoThreads(Problem problem) {
    return product(
        problem, rns(problem).withExecutor(new ForkJoinPool(1))); // The caller's is the other.
  }

  private static Ring rns(Problem problem) {
    return Ring.rns(problem.degree(), Problem.words(problem.moduli()));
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
