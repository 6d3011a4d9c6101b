package org.polyring.bench.compare;

import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;

/**
 * ReLU of 32,768 values, which both contestants must give within 2^-10. They can take gigabytes, so they run
 * one after the other, in new processes.
 */
record ReluTrial(String id, String work) implements Trial {
  private static final int DEGREE = 65536;

  /** Insecure. */
  private static final int SMOKE_DEGREE = 2048;

  private static final double ERROR = 0x1p-10;

  /** Each library chooses its own primes. This modulus only bounds the operands. */
  private static final long OPERAND_BOUND = 1L << 52;

  private record Run(double nanos, double error) {}

  @Override
  public String description() {
    return work + ", against Lattigo";
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    roster.clear();
    Size size = Size.of(id, effort.isSmoke() ? SMOKE_DEGREE : DEGREE, OPERAND_BOUND);
    Run ours;
    try (Worker jvm = roster.start(Contestant.LARGE_HEAP)) {
      ours = measure(jvm, size, effort.isSmoke() ? 0 : 2, (effort.forks() + 1) / 2);
      report.add(work + ": our largest error, over 2^-10", figure(ours.error / ERROR));
    }
    try (Worker peer = roster.start(Contestant.LATTIGO)) {
      Run theirs = measure(peer, size, 0, Math.max(1, effort.forks() / 3));
      var time = Sample.of(size.degree(), ours.nanos, theirs.nanos);
      report.add(new Result(work, Contestant.LATTIGO.label, Unit.NANOSECONDS, List.of(time)));
      report.add(work + ": Lattigo's largest error, over 2^-10", figure(theirs.error / ERROR));
    }
  }

  private Run measure(Worker worker, Size size, int untimedCalls, int calls) throws IOException {
    worker.load(size.problem());
    var nanos = new DescriptiveStatistics();
    for (int call = -untimedCalls; call < calls; call++) {
      Worker.Cost cost = worker.time(1);
      if (call >= 0) {
        nanos.addValue(cost.nanos());
      }
    }
    double[] input = size.problem().slotsA();
    List<String> output = worker.result();
    double error = IntStream.range(0, input.length)
        .mapToDouble(i -> Math.abs(Double.parseDouble(output.get(i)) - Math.max(input[i], 0)))
        .max()
        .orElseThrow();
    if (!(error <= ERROR)) {
      throw new IllegalStateException(
          "%s is off by %s in %s".formatted(worker.banner(), error, id));
    }
    return new Run(Duel.median(nanos), error);
  }
}
