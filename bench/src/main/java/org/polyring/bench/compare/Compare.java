package org.polyring.bench.compare;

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
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code bench/compare} command. */
@Command(
    name = "bench/compare",
    description = {
      "Run Polyring and its peers on the same inputs, check that they agree, and write a table and"
          + " a chart of the ratios. NTL and FLINT are found as system packages. The C++ peers"
          + " need CMake and a compiler, and the Go peers need Go. A missing peer is skipped."
    },
    sortOptions = false)
public final class Compare implements Callable<Integer> {
  @Parameters(
      paramLabel = "ROW",
      description =
          "Run only the rows whose whole name matches one of these regular expressions, in their order.")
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
      description =
          "Another JDK for the jdk17-50, allocation and short-jobs rows. May be repeated.")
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

  private final Map<Contestant, Path> copies = new EnumMap<>(Contestant.class);

  @Option(names = "--hexl", paramLabel = "PREFIX", description = "Where Intel HEXL is installed.")
  void hexl(Path prefix) {
    copies.put(Contestant.HEXL, prefix);
  }

  @Option(names = "--seal", paramLabel = "PREFIX", description = "Where SEAL is installed.")
  void seal(Path prefix) {
    copies.put(Contestant.SEAL, prefix);
  }

  @Option(
      names = "--seal-hexl",
      paramLabel = "PREFIX",
      description = "Where a SEAL built with HEXL is installed.")
  void sealHexl(Path prefix) {
    copies.put(Contestant.SEAL_HEXL, prefix);
  }

  @Option(names = "--openfhe", paramLabel = "PREFIX", description = "Where OpenFHE is installed.")
  void openFhe(Path prefix) {
    copies.put(Contestant.OPENFHE, prefix);
  }

  @Option(
      names = "--lattigo",
      paramLabel = "DIR",
      description =
          "A source tree of Lattigo v6. Its dependencies are in its vendor folder or on GOPATH.")
  void lattigo(Path tree) {
    copies.put(Contestant.LATTIGO, tree);
  }

  @Option(
      names = "--tfhe-go",
      paramLabel = "DIR",
      description = "A source tree of TFHE-go, likewise.")
  void tfheGo(Path tree) {
    copies.put(Contestant.TFHE_GO, tree);
  }

  private Compare() {}

  /** Exits with 1 if results differ or a contestant fails. */
  public static void main(String[] args) {
    var command = new CommandLine(new Compare());
    command.setExecutionExceptionHandler((e, line, parsed) -> {
      System.err.println("compare: " + e.getMessage());
      return 1;
    });
    System.exit(command.execute(args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    List<Trial> trials = selected();
    if (trials.isEmpty()) {
      throw new IllegalArgumentException("no row matches " + selection + "; --list shows them");
    }
    if (list) {
      trials.forEach(trial -> System.out.printf("%-20s %s%n", trial.id(), trial.description()));
      return 0;
    }
    Effort effort = smoke ? Effort.SMOKE : quick ? Effort.QUICK : Effort.FULL;
    Path table = Files.createDirectories(out).resolve("comparison.md");
    Path chart = out.resolve("comparison.svg");
    Machine machine = Machine.current();
    var report = new Report(line -> System.err.println("  " + line));
    try (var roster = new Roster(copies, jdks(), Roster.HOME.resolve("target/drivers"))) {
      for (int i = 0; i < trials.size(); i++) {
        Trial trial = trials.get(i);
        System.err.printf("[%d/%d] %s%n", i + 1, trials.size(), trial.id());
        try {
          trial.run(roster, effort, report);
        } catch (Missing e) {
          report.skip(trial.id(), e);
        }
        // After each, so that a run that is cut short keeps what it has found.
        Files.writeString(table, report.markdown(machine, roster.banners()));
        Files.writeString(chart, Chart.of(report.results(), machine));
      }
    }
    System.out.printf("%n%s%nWrote %s and %s%n", Files.readString(table), table, chart);
    return 0;
  }

  private List<Trial> selected() {
    List<Trial> all = Rows.all();
    return selection.isEmpty()
        ? all
        : selection.stream()
            .flatMap(
                name -> all.stream().filter(trial -> name.matcher(trial.id()).matches()))
            .distinct()
            .toList();
  }

  private List<Jvm> jdks() throws IOException {
    var jdks = new ArrayList<>(List.of(Jvm.CURRENT));
    for (String home : otherJdks) {
      jdks.add(Jvm.at(home));
    }
    jdks.sort(Comparator.comparingInt(Jvm::feature));
    return jdks;
  }
}
