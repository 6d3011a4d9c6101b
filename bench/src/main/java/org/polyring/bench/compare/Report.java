package org.polyring.bench.compare;

import static java.util.stream.Collectors.joining;
import static org.polyring.bench.compare.Result.figure;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.polyring.bench.compare.Result.Sample;
import org.polyring.bench.compare.Result.Unit;

/** All that one run has found so far, as Markdown. */
final class Report {
  private final Consumer<String> progress;
  private final List<Result> results = new ArrayList<>();
  private final List<String> findings = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();

  /** Takes who is shown each line as it comes. */
  Report(Consumer<String> progress) {
    this.progress = progress;
  }

  void add(Result result) {
    results.add(result);
    progress.accept(line(result));
  }

  /** Adds a measurement that is no ratio of two contestants. */
  void add(String what, String measured) {
    findings.add(cells(what, measured));
    progress.accept(cells(what, measured));
  }

  void skip(String what, Missing reason) {
    skipped.add("- Skipped " + what + ": " + reason.getMessage());
    progress.accept("skipped: " + reason.getMessage());
  }

  List<Result> results() {
    return List.copyOf(results);
  }

  String markdown(Machine machine, List<String> banners) {
    var lines = new ArrayList<String>();
    lines.add("- Processor: " + machine.description() + ".");
    if (!banners.isEmpty()) {
      lines.add("- Contestants: " + String.join("; ", banners) + ".");
    }
    lines.add("- " + machine.use(Jvm.vectorBytes()));
    lines.add("- " + machine.caveat());
    if (!results.isEmpty()) {
      header(lines, "Work", "N", "Against", "Ours", "Theirs", "Ratio", "A call allocates");
      results.stream().map(Report::line).forEach(lines::add);
      lines.add("");
      lines.add("The ratio is ours over theirs, as a geometric mean over N. Lower is better.");
    }
    if (!findings.isEmpty()) {
      header(lines, "Measurement", "Result");
      lines.addAll(findings);
    }
    if (!skipped.isEmpty()) {
      lines.add("");
      lines.addAll(skipped);
    }
    return String.join("\n", lines) + "\n";
  }

  private static String line(Result result) {
    List<Sample> samples = result.samples();
    double[] allocated = column(samples, sample -> (double) sample.allocated());
    return cells(
        result.work(),
        samples.stream().map(sample -> String.valueOf(sample.degree())).collect(joining(", ")),
        result.against(),
        result.unit().format(column(samples, Sample::ours)),
        result.unit().format(column(samples, Sample::theirs)),
        "**" + figure(result.ratio()) + "**",
        samples.get(0).allocated() == Sample.UNMEASURED ? "" : Unit.BYTES.format(allocated));
  }

  private static double[] column(List<Sample> samples, ToDoubleFunction<Sample> field) {
    return samples.stream().mapToDouble(field).toArray();
  }

  private static void header(List<String> lines, String... titles) {
    lines.addAll(List.of("", cells(titles), "|---".repeat(titles.length) + "|"));
  }

  private static String cells(String... cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}
