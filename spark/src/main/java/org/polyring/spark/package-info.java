/**
 * Encrypted data in Apache Spark. {@link org.polyring.spark.SparkScheme} gives functions on columns
 * of ciphertexts, and {@link org.polyring.spark.SparkProgram} maps a compiled program over them.
 * Spark schedules, shuffles and recovers.
 */
@org.jspecify.annotations.NullMarked
package org.polyring.spark;
