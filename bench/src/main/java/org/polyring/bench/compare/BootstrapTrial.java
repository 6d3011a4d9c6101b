package org.polyring.bench.compare;

import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;
import org.polyring.bench.worker.Problem;

/**
 * The CKKS bootstrap: its set-up, stored keys, time and error, and our time on two threads. Each
 * contestant takes gigabytes, so they run one after the other, in new processes, and alone.
 */
final class BootstrapTrial implements Trial {
  private static final Contestant PEER = Contestant.LATTIGO;
  private static final int DEGREE = 65536;

  /** Insecure. */
  private static final int SMOKE_DEGREE = 2048;

  /** Each library chooses its own primes. This modulus only bounds the operands. */
  private static final long OPERAND_BOUND = 1L << 52;

  private record Run(double setUpNanos, double nanos, long allocated, double error) {}

  @Override
  public String id() {
    return "ckks-bootstrap";
  }

  @Override
  public String description() {
    return "CKKS bootstrap, its set-up and stored keys, against Lattigo; the same on two threads";
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    roster.clear();
    int degree = effort.isSmoke() ? SMOKE_DEGREE : DEGREE;
    Size size = Size.of(id(), degree, OPERAND_BOUND).approximate();
    Run ours;
    long ourKeys;
    try (Worker jvm = roster.start(Contestant.LARGE_HEAP)) {
      int untimed = effort.isSmoke() ? 0 : 1;
      int calls = (effort.forks() + 1) / 2;
      ours = measure(jvm, size, untimed, calls);
      ourKeys = jvm.keyBytes();
      report.add("Mean error of our CKKS bootstrap", power(ours.error()));
      var parallel =
          Sample.of(degree, measure(jvm.twin(), size, untimed, calls).nanos(), ours.nanos());
      report.add(result(", two threads", Contestant.ONE_THREAD, Unit.NANOSECONDS, parallel));
    }
    try (Worker peer = roster.start(PEER)) {
      Run theirs = measure(peer, size, 0, Math.max(1, effort.forks() / 3));
      var time = new Sample(
          degree, ours.nanos(), theirs.nanos(), ours.nanos() / theirs.nanos(), ours.allocated());
      var setUp = Sample.of(degree, ours.setUpNanos(), theirs.setUpNanos());
      var keys = Sample.of(degree, (double) ourKeys, (double) peer.keyBytes());
      report.add(result("", PEER, Unit.NANOSECONDS, time));
      report.add(result(", set-up", PEER, Unit.NANOSECONDS, setUp));
      report.add(result(", stored keys", PEER, Unit.BYTES, keys));
      report.add("Mean error of Lattigo's CKKS bootstrap", power(theirs.error()));
    }
  }

  private static Result result(String aspect, Contestant against, Unit unit, Sample sample) {
    return new Result("CKKS bootstrap" + aspect, against.label, unit, List.of(sample));
  }

  private static Run measure(Worker worker, Size size, int untimedCalls, int calls)
      throws IOException {
    var setUpNanos = (double) worker.load(size.problem());
    var nanos = new DescriptiveStatistics();
    long allocated = Long.MAX_VALUE;
    for (int call = -untimedCalls; call < calls; call++) {
      Worker.Cost cost = worker.time(1);
      if (call >= 0) {
        nanos.addValue(cost.nanos());
        allocated = Math.min(allocated, cost.bytes());
      }
    }
    return new Run(setUpNanos, Duel.median(nanos), allocated, checkedError(worker, size));
  }

  /** The mean error of the real and the imaginary parts, which must all be close to the input's. */
  private static double checkedError(Worker worker, Size size) throws IOException {
    Problem problem = size.problem();
    double[] real = problem.slotsA();
    double[] imaginary = problem.slotsB();
    List<Double> input = IntStream.range(0, size.degree())
        .mapToObj(i -> i < real.length ? real[i] : imaginary[i - real.length])
        .toList();
    List<String> output = worker.result();
    size.checkAgreement(output, input.stream().map(String::valueOf).toList());
    return IntStream.range(0, input.size())
        .mapToDouble(i -> Math.abs(Double.parseDouble(output.get(i)) - input.get(i)))
        .average()
        .orElseThrow();
  }

  private static String power(double value) {
    return "2^" + figure(Math.log(value) / Math.log(2));
  }
}
