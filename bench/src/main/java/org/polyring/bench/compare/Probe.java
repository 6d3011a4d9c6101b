package org.polyring.bench.compare;

import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.polyring.bench.compare.Report.Finding;
import org.polyring.bench.probe.AllocationProbe;
import org.polyring.bench.probe.ColdStartProbe;
import org.polyring.bench.probe.GrowthProbe;
import org.polyring.bench.probe.PlanProbe;

/** The measurements that take fresh JVMs, and their limits. */
enum Probe {
  ALLOCATION {
    @Override
    List<Finding> measure(Effort effort, List<Jvm> jdks) throws IOException, InterruptedException {
      var findings = new ArrayList<Finding>();
      for (Jvm jdk : jdks) {
        var forks = new ArrayList<List<String>>();
        for (int seed = 0; seed < effort.forks(); seed++) {
          forks.add(jdk.probe(List.of(Jvm.VECTOR), AllocationProbe.class, seed));
        }
        long clean = forks.stream().filter(fork -> number(fork, 0) == 0).count();
        List<String> worst =
            forks.stream().max(Comparator.comparingDouble(f -> number(f, 0))).orElseThrow();
        String measured = "0 bytes in %d of %d forks".formatted(clean, forks.size());
        if (clean < forks.size()) {
          measured += "; at worst %s in %s".formatted(worst.get(0), worst.get(1));
        }
        String what = "Allocation per call after a mixed workload, JDK " + jdk.feature();
        findings.add(new Finding(what, measured, "0", clean == forks.size()));
      }
      return findings;
    }
  },

  COLD_START {
    @Override
    List<Finding> measure(Effort effort, List<Jvm> jdks) throws IOException, InterruptedException {
      var auto = new double[effort.forks()];
      var scalar = new double[effort.forks()];
      for (int fork = 0; fork < effort.forks(); fork++) {
        auto[fork] = number(Jvm.CURRENT.probe(List.of(), ColdStartProbe.class, 0, 0), 1);
        scalar[fork] =
            number(Jvm.CURRENT.probe(List.of(Jvm.SCALAR), ColdStartProbe.class, 0, 0), 1);
      }
      double ratio = Duel.median(auto) / Duel.median(scalar);
      String first = "%sx (%s ms)".formatted(figure(ratio), figure(Duel.median(auto) / 1e6));

      int seconds = effort.longRunSeconds();
      double goal = 1.25
          * number(Jvm.CURRENT.probe(List.of(Jvm.VECTOR), ColdStartProbe.class, 0, seconds), 0);
      List<String> run = Jvm.CURRENT.probe(List.of(), ColdStartProbe.class, goal, 2 * seconds);
      boolean reached = number(run, 0) <= goal;
      String when = (reached ? "after " : "not within ") + figure(number(run, 1) / 1e9) + " s";
      return List.of(
          new Finding(
              "A ring and its first 100 products at N = 4096, over the scalar backend's",
              first,
              "1.5x",
              ratio <= 1.5),
          new Finding(
              "A fresh JVM comes within 1.25x of the vector speed", when, "by itself", reached));
    }
  },

  GROWTH {
    @Override
    List<Finding> measure(Effort effort, List<Jvm> jdks) throws IOException, InterruptedException {
      var findings = new ArrayList<Finding>();
      for (int bits : new int[] {50, 60}) {
        double ratio = number(
            Jvm.CURRENT.probe(List.of(), GrowthProbe.class, bits, effort.longRunSeconds()), 0);
        String what = "Product time per N log N at 2^20, over that at 2^14, " + bits + " bits";
        findings.add(new Finding(what, figure(ratio) + "x", "2x", ratio <= 2));
      }
      return findings;
    }
  },

  PLAN {
    @Override
    List<Finding> measure(Effort effort, List<Jvm> jdks) throws IOException, InterruptedException {
      var findings = new ArrayList<Finding>();
      for (int bits : new int[] {50, 60}) {
        // The serial collector counts live bytes exactly.
        List<String> plan =
            Jvm.CURRENT.probe(List.of(Jvm.VECTOR, "-XX:+UseSerialGC"), PlanProbe.class, bits);
        List<String> scalar =
            Jvm.CURRENT.probe(List.of(Jvm.SCALAR, "-XX:+UseSerialGC"), PlanProbe.class, bits);
        double cost = number(plan, 0) / number(scalar, 1);
        double bytes = number(plan, 2);
        String which = " at N = %d, %d bits".formatted(PlanProbe.DEGREE, bits);
        findings.add(new Finding(
            "Building a plan" + which, figure(cost) + " scalar transforms", "30", cost <= 30));
        findings.add(new Finding(
            "Tables of a plan" + which,
            figure(bytes) + " bytes per coefficient",
            "64",
            bytes <= 64));
      }
      return findings;
    }
  };

  abstract List<Finding> measure(Effort effort, List<Jvm> jdks)
      throws IOException, InterruptedException;

  String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static double number(List<String> fields, int index) {
    return Double.parseDouble(fields.get(index));
  }
}
