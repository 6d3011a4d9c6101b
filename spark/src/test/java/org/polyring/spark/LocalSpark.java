package org.polyring.spark;

import org.apache.spark.sql.SparkSession;
import org.polyring.spark.internal.Sessions;

/** One session for all tests, since its start is most of their time. It ends with the JVM. */
public final class LocalSpark {
  public static final SparkSession SESSION = Sessions.builder("local[2]")
      .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
      .config("spark.kryo.registrator", PolyringKryo.class.getName())
      .config("spark.sql.adaptive.enabled", false)
      .config("spark.sql.codegen.wholeStage", false)
      .getOrCreate();

  private LocalSpark() {}
}
