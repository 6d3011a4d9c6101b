package org.polyring.spark;

import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * An {@link EncryptedFunction} as a function on Spark's columns. Its text and its keys are broadcast
 * once, and each executor compiles it once. It never holds a secret key. Immutable and thread-safe.
 */
public final class SparkProgram implements Serializable, AutoCloseable {
  @Serial
  private static final long serialVersionUID = 1;

  /** What an executor gets. Deserializing it compiles it. */
  static final class Compiled implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private final String text;
    private final @Nullable String entry;
    private final EvaluationKeys keys;
    private final transient EncryptedFunction function;
    private final transient EncryptedFunction.Evaluator evaluator;

    Compiled(String text, @Nullable String entry, EvaluationKeys keys) {
      EncryptedFunction.Options options = EncryptedFunction.Options.DEFAULT;
      // Whoever made insecure keys has asked for that by name.
      options = keys.parameters().securityBits() == 0 ? options.allowInsecure() : options;
      this.text = text;
      this.entry = entry;
      this.keys = keys;
      this.function =
          Program.parse(text).compileEncrypted(entry == null ? options : options.entry(entry));
      if (function.isTfhe()) {
        throw new IllegalArgumentException(
            "the program is in the cggi dialect, and Spark's columns take only BGV, BFV and CKKS; run it with EncryptedFunction.tfhe()");
      }
      this.evaluator = function.evaluator(keys);
    }

    Ciphertext read(Object cell) {
      return Cells.ciphertext(cell, function.scheme()::readCiphertext, keys.fingerprint());
    }

    @Nullable
    Object evaluate(Row row) {
      if (row.anyNull()) {
        return null;
      }
      var inputs = new ArrayList<Ciphertext>();
      var cleartexts = new ArrayList<Object>();
      for (int i = 0; i < row.size(); i++) {
        Object value = toJava(row.get(i));
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        if (!items.isEmpty() && items.get(0) instanceof byte[]) {
          items.forEach(cell -> inputs.add(read(cell)));
        } else {
          cleartexts.add(value);
        }
      }
      List<byte[]> outputs = evaluator.evaluate(inputs, cleartexts.toArray()).stream()
          .map(Cells::bytes)
          .toList();
      return outputs.size() == 1 ? outputs.get(0) : outputs;
    }

    private static Object toJava(@Nullable Object cell) {
      if (cell == null) {
        throw new IllegalArgumentException("an array holds a null, which no program takes");
      }
      return cell instanceof Seq<?> array
          ? CollectionConverters.asJava(array).stream().map(Compiled::toJava).toList()
          : cell;
    }

    @Serial
    private Object readResolve() {
      return new Compiled(text, entry, keys);
    }
  }

  /** The program and its keys. */
  private final Shared<Compiled> compiled;

  private SparkProgram(SparkSession spark, Compiled compiled) {
    this.compiled = new Shared<>(spark, compiled, compiled.keys.parameters().securityBits() == 0);
  }

  /**
   * Compiles a program's own entry, and broadcasts it with its keys.
   *
   * @throws IllegalArgumentException if the text does not compile, or the keys do not suit it
   */
  public static SparkProgram of(SparkSession spark, String text, EvaluationKeys keys) {
    return new SparkProgram(spark, new Compiled(text, null, keys));
  }

  /** As {@link #of(SparkSession, String, EvaluationKeys)}, for the function that is named. */
  public static SparkProgram of(
      SparkSession spark, String text, String entry, EvaluationKeys keys) {
    return new SparkProgram(
        spark, new Compiled(text, Objects.requireNonNull(entry, "entry"), keys));
  }

  /**
   * Evaluates the function on each row. Binary columns, and arrays of them, give its ciphertexts in
   * order; the other columns give its cleartext arguments. The result is binary if the function gives
   * one ciphertext, and otherwise an array. It is null where an argument is.
   */
  public Column apply(Column... arguments) {
    UDF1<Row, @Nullable Object> evaluate = row -> compiled.get().evaluate(row);
    boolean single = compiled.get().function.outputCount() == 1;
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
    return compiled.get().read(Objects.requireNonNull(cell, "the cell is null"));
  }

  /** The cell that holds a ciphertext. */
  public byte[] write(Ciphertext ciphertext) {
    return Cells.bytes(ciphertext);
  }

  /** Withdraws the broadcast. Call it on the driver, once the jobs that use it have ended. */
  @Override
  public void close() {
    compiled.close();
  }
}
