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

  private final long from;
  private final long to;

  private Soak(long from, long to) {
    this.from = from;
    this.to = to;
  }

  /** Takes the number of product coefficients to compare, 1e9 by default, and the first case. */
  public static void main(String[] args) throws IOException, InterruptedException {
    double coefficients = args.length == 0 ? 1e9 : Double.parseDouble(args[0]);
    long cases = (long) Math.ceil(coefficients / SoakCase.COEFFICIENTS);
    long from = args.length < 2 ? 0 : Long.parseLong(args[1]);
    var soak = new Soak(from, from + cases);
    soak.compareBackends();
    System.out.printf(
        "Vector and scalar agree on %,d coefficients in %,d rings.%n",
        cases * SoakCase.COEFFICIENTS, cases);
    try (var roster = new Roster(Map.of(), List.of(), Roster.HOME.resolve("target/drivers"))) {
      soak.compareSample(roster.get(Contestant.VECTOR), roster.get(Contestant.NTL));
    } catch (Missing e) {
      System.out.println("Skipped the sample: " + e.getMessage());
    }
  }

  private void compareBackends() throws IOException {
    Process vector = start(Jvm.VECTOR);
    Process scalar = start(Jvm.SCALAR);
    try (BufferedReader vectorDigests = vector.inputReader(UTF_8);
        BufferedReader scalarDigests = scalar.inputReader(UTF_8)) {
      for (long seed = from; seed < to; seed++) {
        String digest = vectorDigests.readLine();
        if (digest == null || !digest.equals(scalarDigests.readLine())) {
          throw new IllegalStateException("a backend failed or differs in case %d, %s"
              .formatted(seed, new SoakCase(seed).ring()));
        }
        if (seed % 500 == 499) {
          System.err.printf("%d of %d rings%n", seed + 1 - from, to - from);
        }
      }
    } finally {
      vector.destroy();
      scalar.destroy();
    }
  }

  private Process start(String backend) throws IOException {
    List<String> command = Jvm.CURRENT.command(List.of(backend), SoakCase.class, from, to);
    return new ProcessBuilder(command).redirectError(Redirect.INHERIT).start();
  }

  private void compareSample(Worker ours, Worker peer) throws IOException {
    long coefficients = 0;
    for (long seed = from; seed < to; seed += CASES_PER_SAMPLE) {
      var sample = new SoakCase(seed);
      var problem = new Problem(
          "product",
          sample.ring().degree(),
          List.of(sample.ring().modulus()),
          List.of(sample.nextOperand().toBigIntegers()),
          List.of(sample.nextOperand().toBigIntegers()));
      ours.load(problem);
      peer.load(problem);
      ours.time(1);
      Size.of(problem.operation(), problem.degree(), sample.ring().modulus())
          .checkAgreement(ours.result(), peer.result());
      coefficients += problem.degree();
    }
    System.out.printf("%s agrees on a sample of %,d coefficients.%n", peer.banner(), coefficients);
  }
}
