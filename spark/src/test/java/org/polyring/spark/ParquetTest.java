package org.polyring.spark;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;

/** The pom gives these tests a heap of 1 GB. */
class ParquetTest {
  private static final SparkSession SPARK = LocalSpark.session();
  private static final Bgv BGV = Bgv.of(BgvParameters.builder().depth(1).build());
  private static final byte[] CELL =
      Cells.bytes(BGV.encrypt(new long[] {1}, BGV.newSecretKey().publicKey()));

  @Test
  void moreCiphertextsThanTheHeapHoldsComeBack(@TempDir Path folder) {
    int rows = 6000;
    assertTrue((long) rows * CELL.length > Runtime.getRuntime().maxMemory(), "the heap is small");
    String path = folder.resolve("cells").toString();
    CiphertextParquet.writer(SPARK.range(0, rows, 1, 2).withColumn("x", lit(CELL)))
        .option(
            "parquet.block.size", 128 << 20) // As Spark's own writer. A batch ends with its group.
        .save(path);
    CiphertextParquet.read(SPARK, path).createOrReplaceTempView("cells");
    var checksum = new CRC32();
    checksum.update(CELL);
    assertEquals(
        rows * checksum.getValue(),
        SPARK.sql("SELECT sum(crc32(x)) FROM cells").head().getLong(0));
    assertEquals("4096", SPARK.conf().get("spark.sql.parquet.columnarReaderBatchSize"));
  }

  /** The rows begin with nulls, from which Parquet would guess that the rest are small too. */
  @Test
  void rowGroupsStaySmallAndOnlyPlainColumnsHaveStatistics(@TempDir Path folder)
      throws IOException {
    String path = folder.resolve("cells").toString();
    Dataset<Row> table = SPARK
        .range(0, 300, 1, 1)
        .withColumn("x", when(col("id").geq(200), lit(CELL)))
        .withColumn("xs", array(col("x"), lit(new byte[] {1})))
        .withColumn("small", lit(new byte[] {1}));
    CiphertextParquet.writer(table).save(path);
    Dataset<Row> read = CiphertextParquet.read(SPARK, path);
    assertEquals(100, read.where("xs[0] = x").count());
    Path file = Path.of(URI.create(read.inputFiles()[0]));
    try (var reader = ParquetFileReader.open(new LocalInputFile(file))) {
      for (BlockMetaData group : reader.getRowGroups()) {
        assertTrue(group.getTotalByteSize() < 20 << 20, group::toString);
        assertEquals(
            List.of("id"),
            group.getColumns().stream()
                .filter(column -> column.getStatistics().hasNonNullValue())
                .map(column -> column.getPath().toDotString())
                .toList());
      }
    }
  }
}
