package org.polyring.spark;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.udaf;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.types.DataTypes.BinaryType;

import java.io.Serial;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * CKKS, BGV or BFV on Spark's columns. A ciphertext is a binary cell that holds its usual bytes.
 *
 * <p>The keys are broadcast once and prepared once in each executor. This object is only a handle
 * to them, so any Spark closure may capture it. It never holds a secret key. Immutable and
 * thread-safe. An executor keeps the prepared keys until its heap needs the room, and Spark may spill the
 * broadcast to disk.
 *
 * <p>A function of a null is null, and {@link #sum} skips nulls. A cell that is corrupt, or belongs
 * to other parameters or another secret key, fails the job.
 *
 * <p>It needs a classic session: one of Spark Connect is refused.
 *
 * <p>Anyone who reads a cell sees its level, its range, its used slots and an estimate of its noise. Of a
 * plain operand these tell its length, and its size rounded up to a power of two. After a product with an
 * array in BGV or BFV, the estimate also has the size of the array's encoding, rounded in the same way.
 *
 * @param <C> the scheme's ciphertexts
 * @param <V> the values of all their slots
 */
public final class SparkScheme<C extends Ciphertext, V> implements Serializable, AutoCloseable {
  @Serial
  private static final long serialVersionUID = 1;

  /** A computation on the ciphertexts of one row. */
  @FunctionalInterface
  public interface RowFunction<C extends Ciphertext, V> extends Serializable {
    /** Computes on one ciphertext from each column. They are the function's to overwrite. */
    C apply(Evaluator<C, V> on, List<C> row);
  }

  /** The keys. */
  private final Shared<Server<C, V>> server;

  private SparkScheme(SparkSession spark, Server<C, V> server) {
    this.server = new Shared<>(spark, server, server.isInsecure());
  }

  /** Broadcasts a public key. That serves all but rotations and products of two ciphertexts. */
  public static <C extends Ciphertext, V> SparkScheme<C, V> of(
      SparkSession spark, Scheme<C, V> scheme, PublicKey publicKey) {
    return new SparkScheme<>(spark, new Server<>(scheme, publicKey, null));
  }

  /** Broadcasts a public key and evaluation keys, of any size, of the same secret key. */
  public static <C extends Ciphertext, V> SparkScheme<C, V> of(
      SparkSession spark, Scheme<C, V> scheme, PublicKey publicKey, EvaluationKeys keys) {
    return new SparkScheme<>(
        spark, new Server<>(scheme, publicKey, Objects.requireNonNull(keys, "keys")));
  }

  /**
   * Encrypts under the public key. An array fills the first slots, and a number fills them all. A value
   * outside the parameters' input range fails the job. Under a named plaintext modulus t, so does one whose
   * size is t or more. Spark refuses a random column directly within an aggregate, so select it first.
   */
  public Column encrypt(Column values) {
    return encryption().apply(values);
  }

  /** As {@link #encrypt(Column)}, for values in a range of their own. The range is public. */
  public Column encrypt(Column values, double low, double high) {
    return encryptionWithin().apply(values, lit(low), lit(high));
  }

  /**
   * The same ciphertexts, with a range that the caller vouches for, as in {@link Evaluator#assume}. If it
   * is untrue, later results can be wrong.
   */
  public Column assume(Column ciphertexts, double low, double high) {
    return assumption().apply(ciphertexts, lit(low), lit(high));
  }

  /** Adds slot by slot. Either column may be plain: an array, or a number for each used slot. */
  public Column add(Column a, Column b) {
    return function(Arithmetic.ADD).apply(a, b);
  }

  /** Subtracts slot by slot. Either column may be plain, as for {@link #add}. */
  public Column subtract(Column a, Column b) {
    return function(Arithmetic.SUBTRACT).apply(a, b);
  }

  /**
   * Multiplies slot by slot. Either column may be plain, as for {@link #add}. In CKKS that takes a level,
   * unless the plain column has an integer type.
   */
  public Column multiply(Column a, Column b) {
    return function(Arithmetic.MULTIPLY).apply(a, b);
  }

  /** Moves slot {@code step} to slot 0. */
  public Column rotate(Column ciphertexts, int step) {
    return rotation().apply(ciphertexts, lit(step));
  }

  /**
   * The aggregate that adds a group's ciphertexts. It is null for a group that has none. A partial sum stays
   * decoded until Spark shuffles or spills it.
   */
  public Column sum(Column ciphertexts) {
    return summation().apply(ciphertexts);
  }

  /**
   * Applies a function to each row. A formula is faster so than as nested calls of the functions
   * above, each of which reads and writes bytes.
   *
   * <p>The function may draw randomness, as {@link Evaluator#flood} does, so the column is nondeterministic.
   * Spark then neither shares one call between two columns nor repeats it for two readers. It also refuses
   * the column directly within an aggregate, so select it first.
   *
   * @throws IllegalArgumentException if the function is not serializable, or holds a secret key
   */
  public Column map(RowFunction<C, V> function, Column... ciphertexts) {
    boolean insecure = server.get().isInsecure();
    Secrets.requireNoneIn(function, insecure);
    RowFunction<C, V> shipped = insecure ? new InsecureFunction<>(function) : function;
    UDF1<Seq<Object>, byte @Nullable []> mapped = cells -> {
      List<Object> row = CollectionConverters.asJava(cells);
      return row.stream().anyMatch(Objects::isNull)
          ? null
          : write(
              shipped.apply(evaluator(), row.stream().map(server.get()::read).toList()));
    };
    return udf(mapped, BinaryType).withName("map").asNondeterministic().apply(array(ciphertexts));
  }

  /**
   * Gives SQL the functions {@code encrypt}, {@code encrypt_within}, {@code assume}, {@code add},
   * {@code subtract}, {@code multiply}, {@code rotate} and {@code sum}, each after a prefix such as {@code he_}.
   */
  public void register(SparkSession spark, String prefix) {
    Connect.refuse(spark);
    if (prefix.isEmpty()) {
      throw new IllegalArgumentException("without a prefix, sum would replace SQL's own; try he_");
    }
    spark.udf().register(prefix + "encrypt", encryption());
    spark.udf().register(prefix + "encrypt_within", encryptionWithin());
    spark.udf().register(prefix + "assume", assumption());
    for (Arithmetic op : Arithmetic.values()) {
      spark.udf().register(prefix + op.functionName(), function(op));
    }
    spark.udf().register(prefix + "rotate", rotation());
    spark.udf().register(prefix + "sum", summation());
  }

  /** The scheme, on the driver or in a task. */
  public Scheme<C, V> scheme() {
    return server.get().scheme();
  }

  /** The evaluator with the broadcast keys, on the driver or in a task. */
  public Evaluator<C, V> evaluator() {
    return server.get().evaluator();
  }

  /**
   * The ciphertext in a cell.
   *
   * @throws IllegalArgumentException if it is corrupt, or not of these parameters and keys
   */
  public C read(byte[] cell) {
    return server.get().read(Objects.requireNonNull(cell, "the cell is null"));
  }

  /** The cell that holds a ciphertext. */
  public byte[] write(C ciphertext) {
    return Cells.bytes(ciphertext);
  }

  /** Withdraws the broadcast. Call it on the driver, once the jobs that use the keys have ended. */
  @Override
  public void close() {
    server.close();
  }

  private UserDefinedFunction encryption() {
    UDF1<@Nullable Object, byte @Nullable []> encrypt =
        cell -> cell == null ? null : write(server.get().encrypt(cell));
    return udf(encrypt, BinaryType).withName("encrypt").asNondeterministic();
  }

  private UserDefinedFunction encryptionWithin() {
    UDF3<@Nullable Object, @Nullable Object, @Nullable Object, byte @Nullable []> encrypt =
        (cell, low, high) -> cell == null || low == null || high == null
            ? null
            : write(server.get().encrypt(cell, Cells.bound(low), Cells.bound(high)));
    return udf(encrypt, BinaryType).withName("encrypt_within").asNondeterministic();
  }

  private UserDefinedFunction assumption() {
    UDF3<@Nullable Object, @Nullable Object, @Nullable Object, byte @Nullable []> assume =
        (cell, low, high) -> cell == null || low == null || high == null
            ? null
            : write(
                evaluator().assume(server.get().read(cell), Cells.bound(low), Cells.bound(high)));
    return udf(assume, BinaryType).withName("assume");
  }

  private UserDefinedFunction function(Arithmetic op) {
    UDF2<@Nullable Object, @Nullable Object, byte @Nullable []> function =
        (a, b) -> a == null || b == null ? null : Cells.bytes(op.apply(server.get(), a, b));
    return udf(function, BinaryType).withName(op.functionName());
  }

  private UserDefinedFunction rotation() {
    UDF2<@Nullable Object, @Nullable Object, byte @Nullable []> rotate =
        (cell, step) -> cell == null || step == null
            ? null
            : write(evaluator().rotate(server.get().read(cell), Cells.step(step)));
    return udf(rotate, BinaryType).withName("rotate");
  }

  private UserDefinedFunction summation() {
    return udaf(new Sum<>(server), Encoders.BINARY()).withName("sum");
  }
}
