package org.polyring.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.polyring.circuits.Circuit;
import org.polyring.circuits.Values;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;

/** What only real executor processes can show. {@code .ci/spark} runs it. */
final class ClusterCheck {
  private static final int ROWS = 64;
  private static final int TASKS = 8;

  private ClusterCheck() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    try (SparkSession spark = LocalSpark.builder("local-cluster[2,1,1024]")
        .config("spark.executor.extraClassPath", args[0])
        .getOrCreate()) {
      anExecutorEndsMidJob(spark);
      executorsFollowAnInsecureDriver(spark);
      executorsRunACircuit(spark);
      aValuePast2GiBIsPreparedOnce(spark);
      var leftOpen = new Shared<>(spark, "keys", false);
      spark.stop();
      leftOpen.close();
      System.out.println("ok: keys may be closed after their session");
    }
  }

  private static void anExecutorEndsMidJob(SparkSession spark) throws InterruptedException {
    var lost = new CountDownLatch(1);
    spark.sparkContext().addSparkListener(new SparkListener() {
      @Override
      public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
        lost.countDown();
      }
    });
    Bgv bgv = Bgv.of(
        BgvParameters.builder().depth(1).plaintextModulus(65537).additions(ROWS).build());
    try (SecretKey secret = bgv.newSecretKey();
        var he = SparkScheme.of(
            spark, bgv, secret.publicKey(), secret.evaluationKeys(KeyRequest.multiplication()))) {
      List<Row> sums = spark
          .range(0, ROWS, 1, TASKS)
          .select(expr("id % 2").as("odd"), he.encrypt(col("id")).as("x"))
          .withColumn(
              "x",
              he.map(
                  (on, row) -> {
                    endThisExecutorOnce();
                    return on.multiply(row.get(0), row.get(0));
                  },
                  col("x")))
          .groupBy("odd")
          .agg(he.sum(col("x")))
          .collectAsList();
      check(lost.await(1, TimeUnit.MINUTES), "an executor was lost");
      check(sums.size() == 2, "there are two groups");
      for (Row sum : sums) {
        // The squares of the even numbers below 64, and of the odd ones.
        long expected = sum.getLong(0) == 0 ? 41_664 : 43_680;
        check(
            bgv.decrypt(he.read(sum.getAs(1)), secret)[0] == expected,
            "a group sums to " + expected);
      }
    }
  }

  private static void executorsFollowAnInsecureDriver(SparkSession spark) {
    Bgv bgv = Bgv.of(BgvParameters.builder()
        .insecureDegree(64)
        .depth(1)
        .plaintextModulus(257)
        .additions(TASKS)
        .build());
    try (SecretKey secret = bgv.newSecretKey();
        var he = SparkScheme.of(spark, bgv, secret.publicKey())) {
      var ten = bgv.encrypt(new long[] {10}, secret);
      byte[] sum = spark
          .range(0, 4, 1, 4)
          .select(he.encrypt(col("id")).as("x"))
          .select(he.map((on, row) -> on.add(row.get(0), ten), col("x")).as("y"))
          .agg(he.sum(col("y")))
          .head()
          .getAs(0);
      check(
          bgv.decrypt(he.read(sum), secret)[0] == 46,
          "executors accept the driver's insecure keys and closures");
    }
  }

  private static void executorsRunACircuit(SparkSession spark) {
    Circuit circuit = Circuit.of(c -> {
      Values x = c.input(2, 0, 10);
      c.output(x.dot(x), 0.01);
    });
    try (SecretKey secret = circuit.newSecretKey();
        var program =
            SparkProgram.of(spark, circuit, secret.evaluationKeys(circuit.keyRequest()))) {
      byte[] x = program.write(circuit.encrypt(secret, new double[] {3, 4}).get(0));
      byte[] cell = spark.range(1).select(program.apply(lit(x))).head().getAs(0);
      double norm = circuit.decrypt(secret, List.of(program.read(cell))).get(0)[0];
      check(Math.abs(norm - 25) <= 0.01, "executors run a circuit");
    }
  }

  /** By the last task, this executor most likely holds shuffle files too, which are lost with it. */
  private static void endThisExecutorOnce() {
    TaskContext task = TaskContext.get();
    if (task.partitionId() == TASKS - 1 && task.attemptNumber() + task.stageAttemptNumber() == 0) {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void aValuePast2GiBIsPreparedOnce(SparkSession spark) {
    try (var shared = new Shared<>(spark, new Huge(), false)) {
      List<Integer> copies = JavaSparkContext.fromSparkContext(spark.sparkContext())
          .parallelize(Collections.nCopies(TASKS, 0), TASKS)
          .map(unused -> SparkEnv.get().executorId().equals("driver") ? 0 : shared.get().copy)
          .collect();
      check(copies.equals(Collections.nCopies(TASKS, 1)), "2.1 GiB was read once by each executor");
    }
  }

  /** Stands in for keys: its bytes pass 2 GiB, but it needs no such heap. */
  private static final class Huge implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int BLOCKS = 2150;
    private static final AtomicInteger COPIES = new AtomicInteger();

    private transient int copy;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      var block = ByteBuffer.allocate(1 << 20);
      for (int i = 0; i < BLOCKS; i++) {
        out.write(block.putInt(0, i).array());
      }
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      var block = ByteBuffer.allocate(1 << 20);
      for (int i = 0; i < BLOCKS; i++) {
        in.readFully(block.array());
        if (block.getInt(0) != i) {
          throw new IOException("block " + i + " is out of place");
        }
      }
      copy = COPIES.incrementAndGet();
    }
  }

  private static void check(boolean holds, String claim) {
    if (!holds) {
      throw new AssertionError("not true: " + claim);
    }
    System.out.println("ok: " + claim);
  }
}
