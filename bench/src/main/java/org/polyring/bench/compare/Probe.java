package org.polyring.bench.compare;

import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.polyring.bench.compare.Result.Unit;
import org.polyring.bench.probe.AllocationProbe;
import org.polyring.bench.probe.CircuitProbe;
import org.polyring.bench.probe.ColdStartProbe;
import org.polyring.bench.probe.GrowthProbe;
import org.polyring.bench.probe.PlanProbe;
import org.polyring.bench.probe.ShortJobProbe;

/** The measurements that take fresh JVMs and no peer. */
enum Probe implements Trial {
  ALLOCATION("Allocation per call after a mixed workload") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      for (Jvm jdk : roster.jdks()) {
        var forks = new ArrayList<List<String>>();
        for (int seed = 0; seed < effort.forks(); seed++) {
          int seconds = effort.isSmoke() ? 0 : AllocationProbe.SECONDS;
          forks.add(jdk.probe(List.of(Jvm.VECTOR), AllocationProbe.class, seed, seconds));
        }
        long clean = forks.stream().filter(fork -> number(fork, 0) == 0).count();
        List<String> worst =
            forks.stream().max(Comparator.comparingDouble(f -> number(f, 0))).orElseThrow();
        String measured = "0 bytes in %d of %d forks".formatted(clean, forks.size());
        if (clean < forks.size()) {
          measured += "; at worst %s in %s".formatted(worst.get(0), worst.get(1));
        }
        report.add(description() + ", JDK " + jdk.feature(), measured);
      }
    }
  },

  COLD_START("A ring and its first 100 products at N = 4096, over the scalar backend's") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      var auto = new Series();
      var scalar = new Series();
      for (int fork = 0; fork < effort.forks(); fork++) {
        auto.add(number(Jvm.CURRENT.probe(List.of(), ColdStartProbe.class, 0, 0), 1));
        scalar.add(number(Jvm.CURRENT.probe(List.of(Jvm.SCALAR), ColdStartProbe.class, 0, 0), 1));
      }
      report.add(description(), ratio(auto, scalar));

      int seconds = effort.longRunSeconds();
      double goal = 1.25
          * number(Jvm.CURRENT.probe(List.of(Jvm.VECTOR), ColdStartProbe.class, 0, seconds), 0);
      List<String> run = Jvm.CURRENT.probe(List.of(), ColdStartProbe.class, goal, 2 * seconds);
      report.add(
          "A fresh JVM comes within 1.25x of the vector speed",
          (number(run, 0) <= goal ? "after " : "not within ")
              + Unit.NANOSECONDS.format(number(run, 1)));
    }
  },

  SHORT_JOBS("CPU time of a short process, over that without the vector module") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      for (Jvm jdk : roster.jdks()) {
        for (ShortJobProbe job : ShortJobProbe.values()) {
          var with = new Series();
          var without = new Series();
          Object[] args = {job, effort.isSmoke() ? 0 : IDLE_MILLIS};
          for (int fork = 0; fork < effort.forks(); fork++) {
            with.add(number(jdk.probe(List.of(), ShortJobProbe.class, args), 0));
            without.add(number(jdk.probeWithoutModule(ShortJobProbe.class, args), 0));
          }
          String what = "%s: %s, JDK %d".formatted(description(), job.work(), jdk.feature());
          report.add(what, ratio(with, without));
        }
      }
    }
  },

  GROWTH("Product time per N log N at 2^20, over that at 2^16") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      for (int bits : new int[] {50, 60}) {
        int seconds = effort.longRunSeconds() / 4;
        double ratio = number(Jvm.CURRENT.probe(List.of(), GrowthProbe.class, bits, seconds), 0);
        report.add(description() + ", " + bits + " bits", figure(ratio) + "x");
      }
    }
  },

  CIRCUIT_PLANNING("Planning a shipped circuit in a fresh JVM") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      for (String program : List.of("statistics", "classifier")) {
        var nanos = new Series();
        for (int fork = 0; fork < effort.forks(); fork++) {
          nanos.add(number(Jvm.CURRENT.probe(List.of(), CircuitProbe.class, program), 0));
        }
        report.add(description() + ": " + program, Unit.NANOSECONDS.format(nanos.median()));
      }
    }
  },

  CIRCUIT_GROWTH("A run of the statistics on a million rows, over one on 100,000") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      int rows = effort.isSmoke() ? 100 : 100_000;
      List<String> nanos = Jvm.CURRENT.probe(List.of("-Xmx4g"), CircuitProbe.class, rows);
      double small = number(nanos, 0), large = number(nanos, 1);
      report.add(
          description(),
          "%sx (%s)".formatted(figure(large / small), Unit.NANOSECONDS.format(large, small)));
    }
  },

  PLAN("The time and the memory of a transform's tables") {
    @Override
    public void run(Roster roster, Effort effort, Report report)
        throws IOException, InterruptedException {
      for (int bits : new int[] {50, 60}) {
        // The serial collector counts live bytes exactly.
        List<String> plan =
            Jvm.CURRENT.probe(List.of(Jvm.VECTOR, "-XX:+UseSerialGC"), PlanProbe.class, bits);
        List<String> scalar =
            Jvm.CURRENT.probe(List.of(Jvm.SCALAR, "-XX:+UseSerialGC"), PlanProbe.class, bits);
        String which = " at N = %d, %d bits".formatted(PlanProbe.DEGREE, bits);
        double cost = number(plan, 0) / number(scalar, 1);
        report.add("Building a plan" + which, figure(cost) + " scalar transforms");
        report.add("Tables of a plan" + which, figure(number(plan, 2)) + " bytes per coefficient");
      }
    }
  };

  /** How long a client waits for its server. */
  private static final int IDLE_MILLIS = 2000;

  private final String description;

  Probe(String description) {
    this.description = description;
  }

  @Override
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @Override
  public String description() {
    return description;
  }

  private static String ratio(Series nanos, Series baseline) {
    double median = nanos.median();
    return "%sx (%s)"
        .formatted(figure(median / baseline.median()), Unit.NANOSECONDS.format(median));
  }

  private static double number(List<String> fields, int index) {
    return Double.parseDouble(fields.get(index));
  }
}
