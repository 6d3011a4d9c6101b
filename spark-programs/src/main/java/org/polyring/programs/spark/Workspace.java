package org.polyring.programs.spark;

import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** A new folder for one run's Parquet files, on any file system that Spark reads. */
final class Workspace implements AutoCloseable {
  private final Path folder;
  private final FileSystem files;

  /** Makes it below {@code parent}, or among the temporary files if that is empty. */
  Workspace(SparkSession spark, String parent) throws IOException {
    String base = parent.isEmpty() ? "file:" + System.getProperty("java.io.tmpdir") : parent;
    folder = new Path(base, "polyring-" + UUID.randomUUID());
    files = folder.getFileSystem(spark.sparkContext().hadoopConfiguration());
  }

  String path(String name) {
    return new Path(folder, name).toString();
  }

  @Override
  public void close() throws IOException {
    files.delete(folder, true);
  }
}
