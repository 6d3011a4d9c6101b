package org.polyring.spark;

import org.apache.spark.sql.SparkSession;

/** Spark on the loopback address. */
final class LocalSpark {
  private LocalSpark() {}

  /** One session for all tests, since its start is most of their time. It ends with the JVM. */
  static SparkSession session() {
    return builder("local[2]")
        .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .config("spark.kryo.registrator", PolyringKryo.class.getName())
        .config("spark.kryo.registrationRequired", true)
        .config("spark.sql.adaptive.enabled", false)
        .config("spark.sql.codegen.wholeStage", false)
        .getOrCreate();
  }

  static SparkSession.Builder builder(String master) {
    return SparkSession.builder()
        .master(master)
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", 2);
  }
}
