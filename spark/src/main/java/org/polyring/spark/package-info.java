/**
 * Encrypted data in Apache Spark. {@link org.polyring.spark.SparkScheme} gives functions on columns
 * of ciphertexts, and {@link org.polyring.spark.SparkProgram} maps a circuit or one of
 * HEIR's programs over them. {@link org.polyring.spark.CiphertextParquet} stores them.
 * Spark schedules, shuffles and recovers.
 */
@org.jspecify.annotations.NullMarked
package org.polyring.spark;
