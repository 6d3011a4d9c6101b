package org.polyring.spark;

import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import java.io.Serial;
import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;
import org.polyring.circuits.Circuit;
import org.polyring.ir.EncryptedFunction;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;

/**
 * A {@link Circuit} or an {@link EncryptedFunction} as a function on Spark's columns. It is broadcast once
 * with its evaluation keys, and each executor prepares it once. It never holds a secret key. Immutable and
 * thread-safe.
 *
 * <p>It needs a classic session: one of Spark Connect is refused.
 */
public final class SparkProgram implements Serializable, AutoCloseable {
  @Serial
  private static final long serialVersionUID = 1;

  /** The program and its keys. */
  private final Shared<RowProgram> program;

  private SparkProgram(SparkSession spark, RowProgram program) {
    this.program = new Shared<>(spark, program, program.keys.parameters().securityBits() == 0);
  }

  /**
   * Broadcasts a circuit's plan with its keys. Its listener, threads and device stay in this JVM. An executor
   * needs about {@link Circuit#heapBytes()} for one task, and less for each further one, as they share the
   * keys.
   *
   * @throws IllegalArgumentException if the keys were not made for the circuit
   */
  public static SparkProgram of(SparkSession spark, Circuit circuit, EvaluationKeys keys) {
    return new SparkProgram(spark, new CircuitProgram(circuit, keys));
  }

  /**
   * Compiles a program's own entry, and broadcasts it with its keys.
   *
   * @throws IllegalArgumentException if the text does not compile, or the keys do not suit it
   */
  public static SparkProgram of(SparkSession spark, String text, EvaluationKeys keys) {
    return new SparkProgram(spark, new HeirProgram(text, null, keys));
  }

  /** As {@link #of(SparkSession, String, EvaluationKeys)}, for the function that is named. */
  public static SparkProgram of(
      SparkSession spark, String text, String entry, EvaluationKeys keys) {
    return new SparkProgram(
        spark, new HeirProgram(text, Objects.requireNonNull(entry, "entry"), keys));
  }

  /**
   * Evaluates the program on each row. Binary columns, and arrays of them, give its ciphertexts in the
   * order in which {@code encrypt} returned them. The other columns give its cleartext arguments, of which
   * a circuit has none. The result is binary if the program gives one ciphertext, and otherwise an array.
   * It is null where an argument is.
   */
  public Column apply(Column... arguments) {
    UDF1<Row, @Nullable Object> evaluate = row -> program.get().evaluate(row);
    boolean single = program.get().outputCount() == 1;
    return udf(evaluate, single ? BinaryType : createArrayType(BinaryType, false))
        .withName("program")
        .apply(struct(arguments));
  }

  /**
   * The ciphertext in a cell.
   *
   * @throws IllegalArgumentException if it is corrupt, or not of this program's parameters and keys
   */
  public Ciphertext read(byte[] cell) {
    return program.get().read(Objects.requireNonNull(cell, "the cell is null"));
  }

  /** The cell that holds a ciphertext. */
  public byte[] write(Ciphertext ciphertext) {
    return Cells.bytes(ciphertext);
  }

  /** Withdraws the broadcast. Call it on the driver, once the jobs that use it have ended. */
  @Override
  public void close() {
    program.close();
  }
}
