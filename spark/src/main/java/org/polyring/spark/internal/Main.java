package org.polyring.spark.internal;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Runs one program. Exits with 1 if a decrypted answer is wrong, and 2 on a usage error. */
public final class Main {
  private static final String USAGE = """
      usage: spark/run sum [--master URL] [--folder PATH]
             spark/run pir [--master URL]
             spark/run bench [--master URL] [--folder PATH] [--quick]""";

  private Main() {}

  /** Runs the program that the arguments name. */
  public static void main(String[] args) throws IOException, InterruptedException {
    System.exit(run(List.of(args), System.out, System.err));
  }

  static int run(List<String> args, PrintStream out, PrintStream err)
      throws IOException, InterruptedException {
    Options options;
    try {
      options = Options.parse(args);
    } catch (IllegalArgumentException e) {
      boolean help = args.contains("--help") || args.contains("-h");
      (help ? out : err).println(help ? USAGE : "spark/run: " + e.getMessage() + "\n" + USAGE);
      return help ? 0 : 2;
    }
    try (SparkSession spark = Sessions.builder(options.master()).getOrCreate();
        var folder = new Workspace(spark, options.folder())) {
      boolean right =
          switch (options.program()) {
            case SUM -> GroupedSum.run(spark, folder.path("sales"), GroupedSum.ROWS, out);
            case PIR -> Retrieval.run(spark, Retrieval.SHARDS, Retrieval.RECORDS, out);
            case BENCH ->
              Benchmark.run(
                  spark, folder, options.quick() ? 64 : 240, options.quick() ? 3 : 5, out);
          };
      out.println(right ? "Every answer is right." : "An answer is WRONG.");
      return right ? 0 : 1;
    }
  }
}
