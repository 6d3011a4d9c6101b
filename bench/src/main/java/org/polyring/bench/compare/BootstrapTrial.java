package org.polyring.bench.compare;

import static org.polyring.bench.compare.Contestant.LATTIGO;
import static org.polyring.bench.compare.Contestant.ONE_THREAD;
import static org.polyring.bench.compare.Contestant.OPENFHE;
import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.util.List;
import java.util.stream.DoubleStream;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;
import org.polyring.bench.worker.Problem;

/**
 * The CKKS bootstrap of all slots, with both parts in [-1, 1], from the lowest level to nine levels
 * above it. Each contestant takes gigabytes and a long set-up, so they run one after the other, in new
 * processes, and each runs once for all the lines that name it.
 */
final class BootstrapTrial implements Trial {
  private static final String WORK = "CKKS bootstrap";

  private record Ours(double setUpNanos, Solo complex, Solo real, long keyBytes) {}

  @Override
  public String id() {
    return "ckks-bootstrap";
  }

  @Override
  public String description() {
    return WORK + " and its set-up, against Lattigo and OpenFHE; on real values; on two threads";
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    roster.clear();
    Problem problem = Sizes.bootstrappable(id(), effort).problem();
    Ours ours;
    try (Worker jvm = roster.start(Contestant.LARGE_HEAP)) {
      ours = measureOurs(jvm, problem, effort, report);
    }
    for (Contestant peer : List.of(LATTIGO, OPENFHE)) {
      try (Worker worker = roster.start(peer)) {
        compare(ours, peer, worker, problem, effort, report);
      } catch (Missing e) {
        report.skip(id() + " against " + peer.label, e);
      }
    }
  }

  private static Ours measureOurs(Worker jvm, Problem problem, Effort effort, Report report)
      throws IOException {
    var setUpNanos = (double) jvm.load(problem);
    Solo complex = Solo.ofJvm(jvm, effort, 1);
    reportError("our " + WORK, complex, bothParts(problem), report);
    Solo real = Solo.ofJvm(jvm.variant("real"), effort, 1);
    reportError("our " + WORK + " of real values", real, problem.slotsA(), report);
    Solo parallel = Solo.ofJvm(jvm.variant("two-threads"), effort, 1);
    Errors.within(
        Size.CKKS_TOLERANCE, parallel.result(), bothParts(problem), WORK + " on two threads");
    report.add(
        Result.ofTime(WORK + ", two threads", ONE_THREAD.label, times(problem, parallel, complex)));
    return new Ours(setUpNanos, complex, real, jvm.keyBytes());
  }

  private static void compare(
      Ours ours, Contestant peer, Worker worker, Problem problem, Effort effort, Report report)
      throws IOException {
    var setUp = Sample.of(problem.degree(), ours.setUpNanos(), (double) worker.load(problem));
    Solo theirs = Solo.ofPeer(worker, effort);
    reportError(peer.label + "'s " + WORK, theirs, bothParts(problem), report);
    report.add(Result.ofTime(WORK, peer.label, times(problem, ours.complex(), theirs)));
    report.add(Result.ofTime(WORK + ", set-up", peer.label, setUp));
    if (peer == LATTIGO) {
      Sample real = times(problem, ours.real(), theirs);
      report.add(Result.ofTime(WORK + ", real values", peer.label + ", complex", real));
      var keys = Sample.of(problem.degree(), (double) ours.keyBytes(), (double) worker.keyBytes());
      report.add(new Result(WORK + ", stored keys", peer.label, Unit.BYTES, List.of(keys)));
    }
  }

  private static Sample times(Problem problem, Solo ours, Solo theirs) {
    return Sample.of(problem.degree(), ours.nanos(), theirs.nanos()).allocating(ours.allocated());
  }

  private static void reportError(String source, Solo run, double[] input, Report report) {
    double mean =
        Errors.within(Size.CKKS_TOLERANCE, run.result(), input, source).getAverage();
    report.add("Mean error of " + source, "2^" + figure(Math.log(mean) / Math.log(2)));
  }

  /** The real parts, and then the imaginary ones. */
  private static double[] bothParts(Problem problem) {
    return DoubleStream.concat(DoubleStream.of(problem.slotsA()), DoubleStream.of(problem.slotsB()))
        .toArray();
  }
}
