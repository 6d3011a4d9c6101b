package org.polyring.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.Map;
import org.polyring.bench.probe.SoakCase;
import org.polyring.bench.worker.Problem;

/**
 * Runs the same random and extreme products on the vector and the scalar backend, each in its own
 * JVM, and then a sample of them on the vector backend and NTL. Fails at the first mismatch.
 */
public final class Soak {
  private static final int CASES_PER_SAMPLE = 20;

  private Soak() {}

  /** Takes the number of product coefficients to compare, 1e9 by default. */
  public static void main(String[] args) throws IOException, InterruptedException {
    double coefficients = args.length == 0 ? 1e9 : Double.parseDouble(args[0]);
    long cases = (long) Math.ceil(coefficients / SoakCase.COEFFICIENTS);
    compareBackends(cases);
    System.out.printf(
        "Vector and scalar agree on %,d coefficients in %,d rings.%n",
        cases * SoakCase.COEFFICIENTS, cases);
    try (var roster = new Roster(Map.of(), List.of(), Roster.HOME.resolve("target/drivers"))) {
      compareSample(cases, roster.get(Contestant.VECTOR), roster.get(Contestant.NTL));
    } catch (Roster.Missing e) {
      System.out.println("Skipped the sample: " + e.getMessage());
    }
  }

  private static void compareBackends(long cases) throws IOException {
    Process vector = start(Jvm.VECTOR, cases);
    Process scalar = start(Jvm.SCALAR, cases);
    try (BufferedReader vectorDigests = vector.inputReader(UTF_8);
        BufferedReader scalarDigests = scalar.inputReader(UTF_8)) {
      for (long seed = 0; seed < cases; seed++) {
        String digest = vectorDigests.readLine();
        if (digest == null || !digest.equals(scalarDigests.readLine())) {
          throw new IllegalStateException("a backend failed or differs in case %d, %s"
              .formatted(seed, new SoakCase(seed).ring()));
        }
        if (seed % 500 == 499) {
          System.err.printf("%d of %d rings%n", seed + 1, cases);
        }
      }
    } finally {
      vector.destroy();
      scalar.destroy();
    }
  }

  private static Process start(String backend, long cases) throws IOException {
    List<String> command = Jvm.CURRENT.command(List.of(backend), SoakCase.class, cases);
    return new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
  }

  private static void compareSample(long cases, Worker ours, Worker peer) throws IOException {
    long coefficients = 0;
    for (long seed = 0; seed < cases; seed += CASES_PER_SAMPLE) {
      var sample = new SoakCase(seed);
      var problem = new Problem(
          "product",
          sample.ring().degree(),
          List.of(sample.ring().modulus()),
          List.of(sample.nextOperand().toBigIntegers()),
          List.of(sample.nextOperand().toBigIntegers()));
      ours.load(problem);
      peer.load(problem);
      Duel.checkAgreement(problem, ours.result(), peer.result());
      coefficients += problem.degree();
    }
    System.out.printf("%s agrees on a sample of %,d coefficients.%n", peer.banner(), coefficients);
  }
}
