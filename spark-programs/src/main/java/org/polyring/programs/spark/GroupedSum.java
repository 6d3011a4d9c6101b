package org.polyring.programs.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.spark.CiphertextParquet;
import org.polyring.spark.SparkScheme;

/**
 * Shops store their sales of each day of a year, encrypted, as Parquet. Spark adds them up by
 * region, and only the driver can read the totals.
 */
final class GroupedSum {
  static final int ROWS = 1000;

  private static final int DAYS = 365;
  private static final int REGIONS = 4;

  private GroupedSum() {}

  /** Returns whether the totals are those of Spark's own sum over the plain values. */
  static boolean run(SparkSession spark, String path, int rows, PrintStream out) {
    Bgv bgv = Bgv.of(
        BgvParameters.builder().depth(0).inputRange(0, 99).additions(rows).build());
    Dataset<Row> sales = spark
        .range(rows)
        .select(
            expr("id % " + REGIONS).as("region"),
            expr("transform(sequence(1, %s), day -> pmod(hash(id, day), 100))".formatted(DAYS))
                .as("days"));
    try (SecretKey secret = bgv.newSecretKey();
        SparkScheme<BgvCiphertext, long[]> he = SparkScheme.of(spark, bgv, secret.publicKey())) {
      CiphertextParquet.writer(sales.withColumn("days", he.encrypt(col("days"))))
          .save(path);
      out.printf(
          "Encrypted %d rows of %d days with BGV of degree %d, as Parquet.%n",
          rows, DAYS, bgv.parameters().degree());

      List<Row> totals = CiphertextParquet.read(spark, path)
          .groupBy("region")
          .agg(he.sum(col("days")))
          .collectAsList();

      long[][] decrypted = new long[REGIONS][];
      for (Row total : totals) {
        long[] slots = bgv.decrypt(he.read(total.getAs(1)), secret);
        decrypted[(int) total.getLong(0)] = Arrays.copyOf(slots, DAYS);
      }
      for (int region = 0; region < REGIONS; region++) {
        out.printf(
            "Region %d sold %s on the first days.%n",
            region, Arrays.toString(Arrays.copyOf(decrypted[region], 4)));
      }
      return Arrays.deepEquals(plainTotals(sales), decrypted);
    }
  }

  private static long[][] plainTotals(Dataset<Row> sales) {
    long[][] totals = new long[REGIONS][DAYS];
    for (Row row : sales
        .selectExpr("region", "posexplode(days)")
        .groupBy("region", "pos")
        .sum("col")
        .collectAsList()) {
      totals[(int) row.getLong(0)][row.getInt(1)] = row.getLong(2);
    }
    return totals;
  }
}
