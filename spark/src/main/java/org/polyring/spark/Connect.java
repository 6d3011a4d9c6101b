package org.polyring.spark;

import org.apache.spark.sql.SparkSession;

/** Spark Connect, whose clients have no {@code SparkContext} and so cannot broadcast. */
final class Connect {
  private Connect() {}

  /** Goes by the name, since each kind of session may be absent from the other's class path. */
  static void refuse(SparkSession spark) {
    if (spark.getClass().getName().startsWith("org.apache.spark.sql.connect.")) {
      throw new IllegalArgumentException(
          "polyring-spark does not work through Spark Connect, which cannot broadcast keys; use a classic session, with a master in place of remote and spark.api.mode=classic");
    }
  }
}
