package org.polyring.bench.compare;

import static java.util.stream.Collectors.joining;
import static org.polyring.bench.compare.Result.figure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.polyring.bench.compare.Duel.Timing;

/** All that one run found, as Markdown. */
final class Report {
  /** A measurement that is no ratio of two contestants. */
  record Finding(String what, String measured, String limit, boolean met) {}

  final List<Result> results = new ArrayList<>();
  final List<Finding> findings = new ArrayList<>();
  final List<String> skipped = new ArrayList<>();

  String markdown(Machine machine, List<String> banners) {
    var lines = new ArrayList<String>();
    lines.add("- Processor: " + machine.description() + ".");
    if (!banners.isEmpty()) {
      lines.add("- Contestants: " + String.join("; ", banners) + ".");
    }
    lines.add("- " + machine.use(Jvm.vectorBytes()));
    lines.add("- " + machine.caveat() + " The targets are set for JDK 25 with AVX-512.");
    if (!results.isEmpty()) {
      header(
          lines, "Work", "Against", "Ours (us)", "Theirs (us)", "Ratio", "Must", "Aim", "Target");
      results.stream().map(Report::line).forEach(lines::add);
      lines.add("");
      lines.add(
          "Where a cell has four times they are for N = 1024, 4096, 16384 and 65536; two are");
      lines.add("for 8192 and 16384. The ratio is our time over theirs, as a geometric mean.");
    }
    if (!findings.isEmpty()) {
      header(lines, "Measurement", "Result", "Limit", "Target");
      findings.forEach(
          f -> lines.add(cells(f.what(), f.measured(), f.limit(), f.met() ? "met" : "missed")));
    }
    if (!skipped.isEmpty()) {
      lines.add("");
      skipped.forEach(reason -> lines.add("- Skipped " + reason));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String line(Result result) {
    Row row = result.row();
    return cells(
        row.work(),
        row.peer().label,
        micros(result, Timing::ourNanos),
        micros(result, Timing::peerNanos),
        "**" + figure(result.ratio()) + "**",
        row.target() == null ? "" : String.valueOf(row.target().must()),
        row.target() == null ? "" : String.valueOf(row.target().aim()),
        result.verdict());
  }

  private static String micros(Result result, ToDoubleFunction<Timing> nanos) {
    return result.timings().stream()
        .map(t -> figure(nanos.applyAsDouble(t) / 1e3))
        .collect(joining(", "));
  }

  private static void header(List<String> lines, String... titles) {
    lines.addAll(List.of("", cells(titles), "|---".repeat(titles.length) + "|"));
  }

  private static String cells(String... cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}
