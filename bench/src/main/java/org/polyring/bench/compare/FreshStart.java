package org.polyring.bench.compare;

import java.io.IOException;
import java.util.List;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.worker.Problem;

/**
 * Times the first calls of a new process, with no warm-up. Ours is the median over several JVMs; a
 * native peer has no compiler to vary its time, and runs once.
 *
 * @param fromLaunch whether the start of the process and the set-up count too
 */
record FreshStart(int calls, boolean fromLaunch) implements Row.Method {
  @Override
  public Sample measure(Row row, Size size, Roster roster, Effort effort)
      throws IOException, InterruptedException, Missing {
    Problem problem = size.problem();
    double theirs;
    List<String> expected;
    try (Worker peer = roster.start(row.peer())) {
      theirs = time(peer, problem, effort);
      expected = peer.result();
    }
    var ours = new Series();
    for (int fork = 0; fork < effort.forks(); fork++) {
      try (Worker jvm = roster.start(row.ours())) {
        ours.add(time(jvm, problem, effort));
        size.checkAgreement(jvm.result(), expected);
      }
    }
    return Sample.of(size.degree(), ours.median(), theirs);
  }

  private double time(Worker worker, Problem problem, Effort effort) throws IOException {
    worker.load(problem);
    int count = effort.isSmoke() ? 1 : calls;
    double nanos = count * worker.time(count).nanos();
    return fromLaunch ? (double) worker.age() : nanos;
  }
}
