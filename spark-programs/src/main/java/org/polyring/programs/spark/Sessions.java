package org.polyring.programs.spark;

import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/** Spark as the programs set it up. */
final class Sessions {
  private Sessions() {}

  /** A session that suits wide cells. With a local master, it listens on the loopback alone. */
  static SparkSession.Builder builder(String master) {
    SparkSession.Builder builder = SparkSession.builder()
        .master(master)
        .appName("polyring")
        .config("spark.ui.enabled", false)
        .config("spark.jars", String.join(",", JavaSparkContext.jarOfClass(Sessions.class)))
        // Ciphertexts do not compress.
        .config("spark.shuffle.compress", false)
        // G1 treats an array of half a region as humongous, and starts a marking cycle for a few.
        .config("spark.executor.defaultJavaOptions", "-XX:G1HeapRegionSize=8m");
    if (isLocal(master)) {
      builder
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.driver.bindAddress", "127.0.0.1")
          .config("spark.sql.shuffle.partitions", 2);
    }
    return builder;
  }

  static boolean isLocal(String master) {
    return master.matches("local(-cluster)?(\\[.*)?");
  }
}
