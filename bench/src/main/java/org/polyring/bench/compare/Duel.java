package org.polyring.bench.compare;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.math3.stat.StatUtils;
import org.polyring.bench.worker.Problem;

/** Times two contestants on one problem, in turns, and checks that they agree. */
final class Duel {
  /**
   * Medians over the rounds.
   *
   * @param ratio the median of each round's own ratio, which the machine's drift does not move
   * @param bytes the least that one of our calls allocated
   */
  record Timing(double ourNanos, double peerNanos, double ratio, long bytes) {}

  /** A fresh JVM, or code that it has never run, is given so many times the usual patience. */
  private static final int FRESH_JVM = 8;

  private static final int FRESH_CODE = 3;
  private static final int BUSY_COMPILER_MILLIS = 20;

  private final Effort effort;
  private final Set<Object> warmed = new HashSet<>();

  Duel(Effort effort) {
    this.effort = effort;
  }

  Timing run(Problem problem, Worker ours, Worker peer, boolean peerIsNative) throws IOException {
    ours.load(problem);
    peer.load(problem);
    long ourCalls = warmUp(ours, patience(ours, problem));
    long peerCalls = warmUp(peer, peerIsNative ? effort.batchMillis() : patience(peer, problem));
    var ourNanos = new double[effort.rounds()];
    var peerNanos = new double[effort.rounds()];
    var ratios = new double[effort.rounds()];
    long bytes = Long.MAX_VALUE;
    for (int round = 0; round < effort.rounds(); round++) {
      Worker.Cost cost = ours.time(ourCalls);
      bytes = Math.min(bytes, cost.bytes());
      ourNanos[round] = cost.nanos();
      peerNanos[round] = peer.time(peerCalls).nanos();
      ratios[round] = ourNanos[round] / peerNanos[round];
    }
    // Last, so that the compiled code that was timed is the code that is checked.
    checkAgreement(problem, ours.result(), peer.result());
    return new Timing(median(ourNanos), median(peerNanos), median(ratios), bytes);
  }

  private int patience(Worker worker, Problem problem) {
    boolean first =
        warmed.add(List.of(worker, problem.operation(), problem.moduli().get(0).bitLength()));
    return effort.patienceMillis() * (warmed.add(worker) ? FRESH_JVM : first ? FRESH_CODE : 1);
  }

  /** Runs until the time stops falling and the compiler rests, and returns how many calls fill a batch. */
  private long warmUp(Worker worker, int patienceMillis) throws IOException {
    long calls = 1;
    double best = Double.POSITIVE_INFINITY;
    long compiled = 0;
    long improved = System.nanoTime();
    do {
      Worker.Cost cost = worker.time(calls);
      double nanos = cost.nanos();
      if (nanos < 0.9 * best || cost.compilerMillis() > compiled + BUSY_COMPILER_MILLIS) {
        best = Math.min(best, nanos);
        compiled = cost.compilerMillis();
        improved = System.nanoTime();
      }
      calls = Math.max(1, (long) (effort.batchMillis() * 1e6 / nanos));
    } while (System.nanoTime() - improved < patienceMillis * 1_000_000L);
    return calls;
  }

  static void checkAgreement(Problem problem, List<String> ours, List<String> theirs) {
    if (!ours.equals(theirs)) {
      int index = 0;
      while (index < Math.min(ours.size(), theirs.size())
          && ours.get(index).equals(theirs.get(index))) {
        index++;
      }
      throw new IllegalStateException(
          "the results of %s differ at index %d, for N = %d and moduli %s"
              .formatted(problem.operation(), index, problem.degree(), problem.moduli()));
    }
  }

  static double median(double[] values) {
    return StatUtils.percentile(values, 50);
  }
}
