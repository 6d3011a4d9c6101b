package org.polyring.bench.compare;

import static org.polyring.bench.compare.Contestant.LATTIGO;
import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.util.Arrays;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.worker.Problem;

/**
 * ReLU of 32,768 fresh values in [-1, 1], which both contestants must give within 2^-10. They can take
 * gigabytes, so they run one after the other, in new processes.
 */
record ReluTrial(String id, String work) implements Trial {
  private static final double ERROR = 0x1p-10;
  private static final int UNTIMED_CALLS = 2;

  @Override
  public String description() {
    return work + ", against Lattigo";
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    roster.clear();
    Problem problem = Sizes.bootstrappable(id, effort).problem();
    Solo ours;
    try (Worker jvm = roster.start(Contestant.LARGE_HEAP)) {
      jvm.load(problem);
      ours = Solo.ofJvm(jvm, effort, UNTIMED_CALLS);
      report.add(work + ": our largest error, over 2^-10", checkedError(ours, problem, jvm));
    }
    try (Worker peer = roster.start(LATTIGO)) {
      peer.load(problem);
      Solo theirs = Solo.ofPeer(peer, effort);
      String error = checkedError(theirs, problem, peer);
      report.add(Result.ofTime(
          work, LATTIGO.label, Sample.of(problem.degree(), ours.nanos(), theirs.nanos())));
      report.add(work + ": Lattigo's largest error, over 2^-10", error);
    }
  }

  private String checkedError(Solo run, Problem problem, Worker worker) {
    double[] relu = Arrays.stream(problem.slotsA()).map(x -> Math.max(x, 0)).toArray();
    String source = id + " of " + worker.banner();
    return figure(Errors.within(ERROR, run.result(), relu, source).getMax() / ERROR);
  }
}
