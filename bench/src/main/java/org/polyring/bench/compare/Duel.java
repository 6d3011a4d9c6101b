package org.polyring.bench.compare;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.worker.Problem;

/**
 * Times two warm contestants in turns. The ratio is the median of each round's own ratio, which the
 * machine's drift does not move.
 */
final class Duel implements Row.Method {
  /** Code that a JVM has never run is given so many times the usual patience. */
  private static final int FRESH_CODE = 3;

  private static final int BUSY_COMPILER_MILLIS = 20;
  private static final int LEAST_ROUNDS = 3;

  private final Set<Object> warmed = new HashSet<>();

  @Override
  public Sample measure(Row row, Size size, Roster roster, Effort effort)
      throws IOException, InterruptedException, Missing {
    Worker peer = roster.get(row.peer());
    Worker ours = roster.get(row.ours());
    Problem problem = size.problem();
    ours.load(problem);
    peer.load(problem);
    long ourCalls = warmUpJvm(ours, row.ours(), size, effort);
    long peerCalls = row.peer().isNative()
        ? warmUp(peer, effort, effort.batchMillis())
        : warmUpJvm(peer, row.peer(), size, effort);
    var ourNanos = new DescriptiveStatistics();
    var peerNanos = new DescriptiveStatistics();
    var ratios = new DescriptiveStatistics();
    long bytes = Long.MAX_VALUE;
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(effort.duelSeconds());
    for (int round = 0; round < effort.rounds(); round++) {
      if (round >= LEAST_ROUNDS && System.nanoTime() > end) {
        break;
      }
      Worker.Cost cost = ours.time(ourCalls);
      double theirs = peer.time(peerCalls).nanos();
      bytes = Math.min(bytes, cost.bytes());
      ourNanos.addValue(cost.nanos());
      peerNanos.addValue(theirs);
      ratios.addValue(cost.nanos() / theirs);
    }
    // Last, so that the compiled code that was timed is the code that is checked.
    size.checkAgreement(ours.result(), peer.result());
    return new Sample(size.degree(), median(ourNanos), median(peerNanos), median(ratios), bytes);
  }

  private long warmUpJvm(Worker worker, Contestant who, Size size, Effort effort)
      throws IOException {
    if (warmed.add(worker) && who != Contestant.RINGS && !effort.isSmoke()) {
      worker.awaitWarmUp();
    }
    boolean first =
        warmed.add(List.of(worker, size.operation(), size.moduli().get(0).bitLength()));
    return warmUp(worker, effort, (first ? FRESH_CODE : 1) * effort.patienceMillis());
  }

  /** Runs until the time stops falling and the compiler rests, and returns how many calls fill a batch. */
  private static long warmUp(Worker worker, Effort effort, int patienceMillis) throws IOException {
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

  static double median(DescriptiveStatistics values) {
    return values.getPercentile(50);
  }
}
