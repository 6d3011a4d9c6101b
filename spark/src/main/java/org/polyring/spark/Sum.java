package org.polyring.spark;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.expressions.Aggregator;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;

/**
 * The sum of a column of ciphertexts. To write one costs far more than to add one, so a partial sum
 * becomes bytes only when Spark shuffles or spills it.
 */
final class Sum<C extends Ciphertext, V> extends Aggregator<byte[], Sum.Partial, byte[]> {
  @Serial
  private static final long serialVersionUID = 1;

  /** Public for Spark's encoder alone. With neither field set, it is the sum of no rows. */
  public static final class Partial implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private transient @Nullable Ciphertext decoded;
    private byte @Nullable [] encoded;

    private Partial() {}

    private byte @Nullable [] bytes() {
      return decoded == null ? encoded : Cells.bytes(decoded);
    }

    @Serial
    private void writeObject(ObjectOutputStream out) throws IOException {
      out.putFields().put("encoded", bytes());
      out.writeFields();
    }
  }

  private final Shared<Server<C, V>> server;

  Sum(Shared<Server<C, V>> server) {
    this.server = server;
  }

  @Override
  public Partial zero() {
    return new Partial();
  }

  @Override
  public Partial reduce(Partial partial, byte @Nullable [] cell) {
    return cell == null ? partial : add(partial, server.get().read(cell));
  }

  @Override
  public Partial merge(Partial partial, Partial other) {
    C term = valueOf(other);
    return term == null ? partial : add(partial, term);
  }

  private Partial add(Partial partial, C term) {
    Evaluator<C, V> on = server.get().evaluator();
    C sum = valueOf(partial);
    if (sum == null) {
      partial.decoded = term;
    } else if (sum.level() == term.level() && sum.scale() == term.scale()) {
      partial.decoded = on.steps().add(sum, term, sum);
    } else {
      partial.decoded = on.add(sum, term);
    }
    partial.encoded = null;
    return partial;
  }

  @SuppressWarnings("unchecked") // Only add sets the field.
  private @Nullable C valueOf(Partial partial) {
    return partial.encoded == null ? (C) partial.decoded : server.get().read(partial.encoded);
  }

  @Override
  public byte @Nullable [] finish(Partial partial) {
    return partial.bytes();
  }

  @Override
  public Encoder<Partial> bufferEncoder() {
    return Encoders.javaSerialization(Partial.class);
  }

  @Override
  public Encoder<byte[]> outputEncoder() {
    return Encoders.BINARY();
  }
}
