package org.polyring.bench.compare;

import java.io.IOException;
import java.util.List;
import org.polyring.bench.worker.Problem;

/**
 * The first ten calls of a new JVM after its set-up, against ten in the same JVM once it is warm. Each
 * JVM is one round.
 */
record FirstCallsTrial(String id, String work, Size size) implements Trial {
  private static final String AGAINST = "ten warm ones";
  private static final int CALLS = 10;

  @Override
  public String description() {
    return work + ", against " + AGAINST;
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    Problem problem = size.problem();
    int calls = effort.isSmoke() ? 1 : CALLS;
    var rounds = new Rounds();
    for (int fork = 0; fork < effort.forks(); fork++) {
      try (Worker jvm = roster.start(Contestant.POLYRING)) {
        jvm.load(problem);
        double first = calls * jvm.time(calls).nanos();
        List<String> firstResult = jvm.result();
        if (!effort.isSmoke()) {
          jvm.awaitWarmUp();
          WarmUp.run(jvm, effort, WarmUp.FRESH_CODE * effort.patienceMillis());
        }
        rounds.add(first, calls * jvm.time(calls).nanos());
        size.checkAgreement(firstResult, jvm.result());
      }
    }
    report.add(Result.ofTime(work, AGAINST, rounds.sample(size.degree())));
  }
}
