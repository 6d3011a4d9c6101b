package org.polyring.bench.compare;

import static org.polyring.bench.compare.Result.figure;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.polyring.bench.compare.Duel.Timing;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code bench/compare} command. */
@Command(
    name = "bench/compare",
    description = {
      "Run Polyring and its peers on the same inputs, check that they agree, and write a table and"
          + " a chart of the time ratios. NTL and FLINT are found as system packages. The C++ peers"
          + " need CMake and a compiler. A missing peer is skipped."
    },
    sortOptions = false)
public final class Compare implements Callable<Integer> {
  @Parameters(
      paramLabel = "ROW",
      description = "Run only the rows whose whole name matches one of these regular expressions.")
  private List<Pattern> selection = new ArrayList<>();

  @Option(names = "--list", description = "List the rows and exit.")
  private boolean list;

  @Option(names = "--quick", description = "Fewer rounds and forks.")
  private boolean quick;

  @Option(names = "--smoke", description = "Run everything once. The times mean nothing.")
  private boolean smoke;

  @Option(
      names = "--jdk",
      paramLabel = "HOME",
      description = "Another JDK for the JDK 17 row and the allocation check. May be repeated.")
  private List<String> otherJdks = new ArrayList<>();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write (default: bench/target).")
  private Path out = Roster.HOME.resolve("target");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help and exit.")
  boolean help;

  private final Map<Contestant, Path> prefixes = new EnumMap<>(Contestant.class);

  @Option(names = "--hexl", paramLabel = "PREFIX", description = "Where Intel HEXL is installed.")
  void hexl(Path prefix) {
    prefixes.put(Contestant.HEXL, prefix);
  }

  @Option(names = "--seal", paramLabel = "PREFIX", description = "Where SEAL is installed.")
  void seal(Path prefix) {
    prefixes.put(Contestant.SEAL, prefix);
  }

  @Option(
      names = "--seal-hexl",
      paramLabel = "PREFIX",
      description = "Where a SEAL built with HEXL is installed.")
  void sealHexl(Path prefix) {
    prefixes.put(Contestant.SEAL_HEXL, prefix);
  }

  private Compare() {}

  /** Exits with 1 if results differ or a contestant fails. A missed target is only reported. */
  public static void main(String[] args) {
    var command = new CommandLine(new Compare());
    command.setExecutionExceptionHandler((e, line, parsed) -> {
      System.err.println("\ncompare: " + e.getMessage());
      return 1;
    });
    System.exit(command.execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Row> rows = Rows.all().stream().filter(row -> isSelected(row.id())).toList();
    List<Probe> probes =
        Stream.of(Probe.values()).filter(probe -> isSelected(probe.id())).toList();
    if (rows.isEmpty() && probes.isEmpty()) {
      throw new IllegalArgumentException("no row matches " + selection + "; --list shows them");
    }
    if (list) {
      rows.forEach(
          r -> System.out.printf("%-18s %s, against %s%n", r.id(), r.work(), r.peer().label));
      probes.forEach(probe -> System.out.println(probe.id()));
      return 0;
    }
    Effort effort = smoke ? Effort.SMOKE : quick ? Effort.QUICK : Effort.FULL;
    List<Jvm> jdks = jdks();
    Files.createDirectories(out);
    var report = new Report();
    List<String> banners;
    int steps = rows.size() + probes.size();
    int step = 0;
    try (var roster = new Roster(prefixes, jdks, Roster.HOME.resolve("target/drivers"))) {
      var duel = new Duel(effort);
      for (Row row : rows) {
        announce(++step, steps, row.id());
        run(row, roster, duel, report);
      }
      banners = roster.banners();
    }
    for (Probe probe : probes) {
      announce(++step, steps, probe.id());
      report.findings.addAll(probe.measure(effort, jdks));
      System.err.println(" done");
    }
    write(report, banners);
    return 0;
  }

  private boolean isSelected(String id) {
    return selection.isEmpty() || selection.stream().anyMatch(p -> p.matcher(id).matches());
  }

  private List<Jvm> jdks() throws IOException {
    var jdks = new ArrayList<>(List.of(Jvm.CURRENT));
    for (String home : otherJdks) {
      jdks.add(Jvm.at(home));
    }
    jdks.sort(Comparator.comparingInt(Jvm::feature));
    return jdks;
  }

  private static void announce(int step, int steps, String id) {
    System.err.printf("[%2d/%d] %-18s", step, steps, id);
  }

  private static void run(Row row, Roster roster, Duel duel, Report report)
      throws IOException, InterruptedException {
    try {
      Worker peer = roster.get(row.peer());
      Worker ours = roster.get(row.ours());
      var timings = new ArrayList<Timing>();
      for (Row.Size size : row.sizes()) {
        Timing timing = duel.run(size.problem(), ours, peer, row.peer().isNative());
        timings.add(timing);
        System.err.printf(" %d: %s", size.degree(), figure(timing.ratio()));
        if (timing.bytes() > 0) {
          System.err.printf(" (%d B)", timing.bytes());
        }
      }
      report.results.add(new Result(row, timings));
      System.err.println();
    } catch (Roster.Missing e) {
      report.skipped.add(row.id() + ": " + e.getMessage());
      System.err.println(" skipped");
    }
  }

  private void write(Report report, List<String> banners) throws IOException {
    Machine machine = Machine.current();
    String markdown = report.markdown(machine, banners);
    Path table = Files.writeString(out.resolve("comparison.md"), markdown);
    Path chart =
        Files.writeString(out.resolve("comparison.svg"), Chart.of(report.results, machine));
    System.out.printf("%n%s%nWrote %s and %s%n", markdown, table, chart);
  }
}
