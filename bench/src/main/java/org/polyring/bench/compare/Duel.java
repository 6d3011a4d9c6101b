package org.polyring.bench.compare;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.worker.Problem;

/** Times two warm contestants in turns. */
final class Duel implements Row.Method {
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
        ? WarmUp.run(peer, effort, effort.batchMillis())
        : warmUpJvm(peer, row.peer(), size, effort);
    var rounds = new Rounds();
    long bytes = Long.MAX_VALUE;
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(effort.duelSeconds());
    for (int round = 0; round < effort.rounds(); round++) {
      if (round >= LEAST_ROUNDS && System.nanoTime() > end) {
        break;
      }
      Worker.Cost cost = ours.time(ourCalls);
      rounds.add(cost.nanos(), peer.time(peerCalls).nanos());
      bytes = Math.min(bytes, cost.bytes());
    }
    // Last, so that the compiled code that was timed is the code that is checked.
    size.checkAgreement(ours.result(), peer.result());
    return rounds.sample(size.degree()).allocating(bytes);
  }

  private long warmUpJvm(Worker worker, Contestant who, Size size, Effort effort)
      throws IOException {
    if (warmed.add(worker) && who != Contestant.RINGS && !effort.isSmoke()) {
      worker.awaitWarmUp();
    }
    boolean first =
        warmed.add(List.of(worker, size.operation(), size.moduli().get(0).bitLength()));
    return WarmUp.run(worker, effort, (first ? WarmUp.FRESH_CODE : 1) * effort.patienceMillis());
  }
}
