package org.polyring.programs.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.polyring.ntt.Kernels;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.spark.CiphertextParquet;
import org.polyring.spark.SparkScheme;

/**
 * Spark against the library alone, on work that is bound by multiplication. Spark's time is that of
 * the whole job, from Parquet to the sum. The library's has no bytes in it at all.
 */
final class Benchmark {
  private static final int DEPTH = 4;
  private static final int PRODUCTS_A_ROW = 16;
  private static final int FILES = 8;
  private static final int GROWTH = 10;
  private static final Duration WARM_UP = Duration.ofSeconds(30);
  private static final double VALUE = 0.0625;

  private final Ckks ckks;
  private final SecretKey secret;
  private final SparkScheme<CkksCiphertext, double[]> he;
  private boolean right = true;

  private Benchmark(Ckks ckks, SecretKey secret, SparkScheme<CkksCiphertext, double[]> he) {
    this.ckks = ckks;
    this.secret = secret;
    this.he = he;
  }

  /** Prints the figures, and returns whether every timed job gave the right sum. */
  static boolean run(SparkSession spark, Workspace folder, int rows, int rounds, PrintStream out)
      throws InterruptedException {
    // The range proves that the sums fit, so they need no guard prime.
    Ckks ckks = Ckks.of(CkksParameters.builder()
        .depth(DEPTH)
        .scaleBits(40)
        .inputRange(0, VALUE)
        .guardPrime(false)
        .build());
    spark.conf().set("spark.sql.files.openCostInBytes", "1g"); // A task for each file.
    try (SecretKey secret = ckks.newSecretKey();
        SparkScheme<CkksCiphertext, double[]> he = SparkScheme.of(
            spark, ckks, secret.publicKey(), secret.evaluationKeys(KeyRequest.multiplication()))) {
      var benchmark = new Benchmark(ckks, secret, he);
      benchmark.measure(spark, folder, rows, rounds, out);
      return benchmark.right;
    }
  }

  private void measure(SparkSession spark, Workspace folder, int rows, int rounds, PrintStream out)
      throws InterruptedException {
    Dataset<Row> small = table(spark, folder.path("small"), rows, FILES);
    Dataset<Row> large = table(spark, folder.path("large"), GROWTH * rows, GROWTH * FILES);
    byte[] cell = small.head().getAs(0);
    CkksCiphertext x = he.read(cell);
    Column work = he.map((on, row) -> work(on, row.get(0)), col("x"));
    double each = PRODUCTS_A_ROW * VALUE * VALUE;

    warmUp(spark);
    double[] best = new double[4];
    Arrays.fill(best, Double.POSITIVE_INFINITY);
    for (int round = 0; round < rounds; round++) {
      double[] seconds = {
        time(() -> alone(x, rows), rows * each),
        time(() -> total(small.coalesce(1), work), rows * each),
        time(() -> total(small, work), rows * each),
        time(() -> onTwoThreads(x, rows), rows * each)
      };
      Arrays.setAll(best, i -> Math.min(best[i], seconds[i]));
    }
    // Against as many rows in small jobs, half before and half after: a best time is too lucky.
    DoubleSupplier part = () -> time(() -> total(small, work), rows * each);
    double parts = DoubleStream.generate(part).limit(GROWTH / 2).sum();
    double grown = time(() -> total(large, work), GROWTH * rows * each);
    parts += DoubleStream.generate(part).limit(GROWTH / 2).sum();
    double summed = time(() -> total(large.coalesce(1), col("x")), GROWTH * rows * VALUE);

    int products = rows * PRODUCTS_A_ROW;
    int cores = spark.sparkContext().defaultParallelism();
    out.printf(
        "CKKS of degree %d and depth %d, %d KiB a row, %d products a row, Java %s%n",
        ckks.parameters().degree(), DEPTH, cell.length >> 10, PRODUCTS_A_ROW, Runtime.version());
    out.printf("The library, one thread:  %8.0f products/s%n", products / best[0]);
    out.printf(
        "The library, two threads: %8.0f products/s, %.2f times one%n",
        products / best[3], best[0] / best[3]);
    out.printf(
        "Spark, one core:          %8.0f products/s, %.2f of the library%n",
        products / best[1], best[0] / best[1]);
    out.printf(
        "Spark, all %d cores:       %8.0f products/s, %.2f times one%n",
        cores, products / best[2], best[1] / best[2]);
    out.printf(
        "%d times the data:        %8.0f products/s, %.1f times as long%n",
        GROWTH, GROWTH * products / grown, GROWTH * grown / parts);
    out.printf(
        "A sum alone, one core:    %8.0f MB/s%n", 1e-6 * GROWTH * rows * cell.length / summed);
    out.printf(
        "100 cores at the rate of the large job would do %.0f products/s, and read %.0f MB/s.%n",
        100.0 / cores * GROWTH * products / grown,
        100.0 / cores * GROWTH * rows * cell.length * 1e-6 / grown);
  }

  /** Has the vector kernels compiled, here and on the executors. */
  private static void warmUp(SparkSession spark) throws InterruptedException {
    spark.range(0, FILES, 1, FILES).javaRDD().foreach(unused -> Kernels.awaitWarmUp(WARM_UP));
    Kernels.awaitWarmUp(WARM_UP);
  }

  private Dataset<Row> table(SparkSession spark, String path, int rows, int files) {
    Column values = expr("array(cast(%s as double))".formatted(VALUE));
    CiphertextParquet.writer(
            spark.range(0, rows, 1, files).select(he.encrypt(values).as("x")))
        .save(path);
    return CiphertextParquet.read(spark, path);
  }

  /** Each product is relinearized and rescaled, at the top level. */
  private static CkksCiphertext work(Evaluator<CkksCiphertext, double[]> on, CkksCiphertext x) {
    CkksCiphertext sum = on.multiply(x, x);
    for (int i = 1; i < PRODUCTS_A_ROW; i++) {
      on.steps().add(sum, on.multiply(x, x), sum);
    }
    return sum;
  }

  private CkksCiphertext alone(CkksCiphertext x, int rows) {
    Evaluator<CkksCiphertext, double[]> on = he.evaluator();
    CkksCiphertext sum = work(on, x);
    for (int i = 1; i < rows; i++) {
      on.steps().add(sum, work(on, x), sum);
    }
    return sum;
  }

  /** What this machine's second core is worth with no Spark. */
  private CkksCiphertext onTwoThreads(CkksCiphertext x, int rows) {
    CompletableFuture<CkksCiphertext> half =
        CompletableFuture.supplyAsync(() -> alone(x, rows / 2));
    return he.evaluator().add(alone(x, rows - rows / 2), half.join());
  }

  private CkksCiphertext total(Dataset<Row> table, Column term) {
    List<Row> rows = table.select(term.as("term")).agg(he.sum(col("term"))).collectAsList();
    return he.read(rows.get(0).getAs(0));
  }

  private double time(Supplier<CkksCiphertext> job, double expected) {
    long start = System.nanoTime();
    CkksCiphertext sum = job.get();
    double seconds = (System.nanoTime() - start) * 1e-9;
    right &= Math.abs(ckks.decrypt(sum, secret)[0] / expected - 1) < 1e-4; // Less than a row.
    return seconds;
  }
}
