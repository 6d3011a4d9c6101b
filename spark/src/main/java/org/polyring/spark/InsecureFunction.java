package org.polyring.spark;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.Serialization;
import org.polyring.spark.SparkScheme.RowFunction;
import scala.reflect.ClassTag;

/**
 * A function for a scheme that the driver made with insecure parameters, so it may have captured
 * values under them. It travels as bytes, which are opened at its first call. Were they opened on
 * deserialization, any stream could use this class to pass the check of security.
 */
final class InsecureFunction<C extends Ciphertext, V> implements RowFunction<C, V> {
  @Serial
  private static final long serialVersionUID = 1;

  private transient volatile @Nullable RowFunction<C, V> function;
  private byte @Nullable [] bytes;

  InsecureFunction(RowFunction<C, V> function) {
    this.function = function;
  }

  @Override
  public C apply(Evaluator<C, V> on, List<C> row) {
    RowFunction<C, V> known = function;
    if (known == null) {
      known = open(ByteBuffer.wrap(requireNonNull(bytes)));
      function = known;
    }
    return known.apply(on, row);
  }

  private RowFunction<C, V> open(ByteBuffer serialized) {
    try {
      return Serialization.allowingInsecure(
          () -> serializer().<RowFunction<C, V>>deserialize(serialized, tag()));
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot read the function: " + e, e);
    }
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    byte[] written = bytes;
    if (written == null) {
      ByteBuffer serialized = serializer().serialize(requireNonNull(function), tag());
      written = new byte[serialized.remaining()];
      serialized.get(written);
    }
    out.putFields().put("bytes", written);
    out.writeFields();
  }

  /** Spark's own for closures, which finds the classes of the job's jars. */
  private static SerializerInstance serializer() {
    return new JavaSerializer(new SparkConf(false)).newInstance();
  }

  private ClassTag<RowFunction<C, V>> tag() {
    return ClassTag.apply(RowFunction.class);
  }
}
