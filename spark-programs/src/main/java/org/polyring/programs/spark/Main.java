package org.polyring.programs.spark;

import java.io.IOException;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs one program. Exits with 1 if a decrypted answer is wrong, and 2 on a usage error. */
@Command(
    name = "spark/run",
    description = "Runs a program on Spark, and checks its answers.",
    sortOptions = false)
public final class Main implements Callable<Integer> {
  enum Program {
    SUM,
    PIR,
    BENCH
  }

  @Parameters(
      paramLabel = "PROGRAM",
      description = {
        "sum: a grouped sum over encrypted Parquet.",
        "pir: private retrieval from a prepared database.",
        "bench: Spark's throughput beside the library's own."
      })
  private Program program;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Spark's master. The default is on this machine.")
  private @Nullable String master;

  @Option(
      names = "--folder",
      paramLabel = "PATH",
      description = "Where sum and bench put their files. A cluster needs one.")
  private String folder = "";

  @Option(names = "--quick", description = "Shortens bench.")
  private boolean quick;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this text.")
  boolean help;

  @Spec
  private CommandSpec spec;

  private Main() {}

  /** Runs the program that the arguments name. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setOverwrittenOptionsAllowed(true)
        .setExpandAtFiles(false);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (folder.isEmpty() && program != Program.PIR && !Sessions.isLocal(master())) {
      throw new ParameterException(
          spec.commandLine(), "a cluster needs a --folder that all its machines reach");
    }
    PrintStream out = System.out;
    try (SparkSession spark = Sessions.builder(master()).getOrCreate();
        var workspace = new Workspace(spark, folder)) {
      boolean right =
          switch (program) {
            case SUM -> GroupedSum.run(spark, workspace.path("sales"), GroupedSum.ROWS, out);
            case PIR -> Retrieval.run(spark, Retrieval.SHARDS, Retrieval.RECORDS, out);
            case BENCH -> Benchmark.run(spark, workspace, quick ? 64 : 240, quick ? 3 : 5, out);
          };
      out.println(right ? "Every answer is right." : "An answer is WRONG.");
      return right ? 0 : 1;
    }
  }

  private String master() {
    if (master != null) {
      return master;
    }
    return program == Program.BENCH ? "local-cluster[2,1,1536]" : "local[*]";
  }
}
