package org.polyring.spark;

import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.StructField;

/**
 * Reads and writes ordinary Parquet files whose cells are ciphertexts. Spark's defaults suit cells of a
 * few bytes, and run out of heap on these. No setting of your session changes.
 */
public final class CiphertextParquet {
  /** A task holds one row group whole, whether it reads or writes. The default is 128 MiB. */
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private static final String STATISTICS = "parquet.column.statistics.enabled";

  private CiphertextParquet() {}

  /**
   * The table in these files or folders. A task decodes one row at a time, where Spark's own reader takes
   * 4,096. The scan keeps the other settings that the session has at this call.
   *
   * @throws IllegalArgumentException if the session is one of Spark Connect
   */
  public static Dataset<Row> read(SparkSession spark, String... paths) {
    Connect.refuse(spark);
    return Scan.of(spark, paths);
  }

  /**
   * A writer for the table. Add a mode or partitions as usual, and end with {@code save(path)}. It checks
   * its buffers after every row, and keeps row groups small. Ciphertexts neither compress nor repeat, so it
   * uses no codec and no dictionary.
   */
  public static <T> DataFrameWriter<T> writer(Dataset<T> table) {
    DataFrameWriter<T> writer = table
        .write()
        .format("parquet")
        .option("compression", "none")
        .option("parquet.enable.dictionary", false)
        .option("parquet.block.size", ROW_GROUP_BYTES)
        .option("parquet.page.size.row.check.min", 1)
        .option("parquet.page.size.row.check.max", 1)
        // Statistics would keep two cells of each row group on the heap until the file ends.
        .option(STATISTICS, false);
    for (StructField column : table.schema().fields()) {
      if (!column.dataType().existsRecursively(type -> type instanceof BinaryType)) {
        writer.option(STATISTICS + "#" + column.name(), true); // Filters skip row groups by them.
      }
    }
    return writer;
  }

  /** A class of its own, since a client of Spark Connect lacks these types and must reach the refusal. */
  private static final class Scan {
    static Dataset<Row> of(SparkSession spark, String... paths) {
      var session = (org.apache.spark.sql.classic.SparkSession) spark;
      // The batch size is no option of a reader: a scan takes it from its files' session.
      var scanner = session.cloneSession();
      scanner.conf().set("spark.sql.parquet.columnarReaderBatchSize", 1);
      var files = scanner.read().parquet(paths);
      return new org.apache.spark.sql.classic.Dataset<>(
          session, files.queryExecution().analyzed(), Encoders.row(files.schema()));
    }
  }
}
