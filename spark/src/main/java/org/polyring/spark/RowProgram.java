package org.polyring.spark;

import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Scheme;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A program with its evaluation keys, from a row's cells to the result's. It is all that an executor knows
 * of a {@link SparkProgram}, and holds no secret. A subclass prepares itself anew when it is deserialized.
 */
abstract sealed class RowProgram implements Serializable permits HeirProgram, CircuitProgram {
  @Serial
  private static final long serialVersionUID = 1;

  final EvaluationKeys keys;

  RowProgram(EvaluationKeys keys) {
    this.keys = keys;
  }

  abstract Scheme<?, ?> scheme();

  abstract int outputCount();

  abstract List<? extends Ciphertext> run(List<Ciphertext> inputs, List<Object> cleartexts);

  final Ciphertext read(Object cell) {
    return Cells.ciphertext(cell, scheme()::readCiphertext, keys.fingerprint());
  }

  /** One cell, or a list of several. */
  final @Nullable Object evaluate(Row row) {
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
    List<byte[]> outputs = run(inputs, cleartexts).stream().map(Cells::bytes).toList();
    return outputs.size() == 1 ? outputs.get(0) : outputs;
  }

  private static Object toJava(@Nullable Object cell) {
    if (cell == null) {
      throw new IllegalArgumentException("an array holds a null, which no program takes");
    }
    return cell instanceof Seq<?> array
        ? CollectionConverters.asJava(array).stream().map(RowProgram::toJava).toList()
        : cell;
  }
}
