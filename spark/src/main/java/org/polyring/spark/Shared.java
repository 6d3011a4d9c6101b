package org.polyring.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.Serial;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Serialization;

/**
 * A large value that is broadcast once and deserialized once in each JVM. It travels as chunks of
 * bytes, so it may pass 2 GiB, and Spark may spill or evict them without undoing the preparation.
 */
final class Shared<T extends Serializable> implements Serializable, AutoCloseable {
  @Serial
  private static final long serialVersionUID = 1;

  private static final int CHUNK_BYTES = 16 << 20;

  /** Executors never hear that a value was closed, so they keep it until the heap needs the room. */
  private static final Map<UUID, SoftReference<Object>> PREPARED = new HashMap<>();

  private final UUID id = UUID.randomUUID();
  private final ArrayList<Broadcast<byte[]>> chunks = new ArrayList<>();

  /** Whether the driver made the value with insecure parameters, which executors then accept. */
  private final boolean insecure;

  private transient volatile @Nullable T value;
  private transient volatile boolean closed;

  /** Only the original has it, so a task's copy cannot withdraw the broadcast. */
  private final transient @Nullable SparkContext owner;

  Shared(SparkSession spark, T value, boolean insecure) {
    Connect.refuse(spark);
    this.insecure = insecure;
    owner = spark.sparkContext();
    var context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    try (var out = new ObjectOutputStream(new Chunker(context, chunks))) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.value = value;
    synchronized (PREPARED) {
      PREPARED.put(id, new SoftReference<>(value)); // For the tasks of a local master.
    }
  }

  /** The one copy that this JVM's tasks share. */
  T get() {
    T known = value;
    if (known == null) {
      known = prepared();
      value = known;
    }
    return known;
  }

  @SuppressWarnings("unchecked") // The chunks of this id hold a T.
  private T prepared() {
    synchronized (PREPARED) {
      PREPARED.values().removeIf(reference -> reference.refersTo(null));
      SoftReference<Object> reference = PREPARED.get(id);
      Object found = reference == null ? null : reference.get();
      if (found == null) {
        found = read();
        PREPARED.put(id, new SoftReference<>(found));
      }
      return (T) found;
    }
  }

  /** A new copy, from the chunks. */
  Object read() {
    var fetchedInTurn = new AbstractList<InputStream>() {
      @Override
      public int size() {
        return chunks.size();
      }

      @Override
      public InputStream get(int i) {
        return new ByteArrayInputStream(chunks.get(i).value());
      }
    };
    var bytes = new SequenceInputStream(Collections.enumeration(fetchedInTurn));
    try (var in = new ObjectInputStream(bytes)) {
      return insecure ? Serialization.allowingInsecure(in::readObject) : in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("cannot read the broadcast keys: " + e, e);
    }
  }

  @Override
  public synchronized void close() {
    if (owner == null || closed) {
      return;
    }
    closed = true;
    // A later context counts its broadcasts from zero again, and would lose its own.
    if (!owner.isStopped()) {
      chunks.forEach(Broadcast::destroy);
    }
    synchronized (PREPARED) {
      PREPARED.remove(id);
    }
  }

  /** Each job that uses the value writes this handle. */
  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    if (closed || (owner != null && owner.isStopped())) {
      throw new IllegalStateException("the broadcast keys are gone: %s; broadcast them again"
          .formatted(closed ? "they were closed" : "their Spark session has stopped"));
    }
    out.defaultWriteObject();
  }

  /** Broadcasts what is written to it, a chunk at a time. */
  private static final class Chunker extends OutputStream {
    private final JavaSparkContext context;
    private final List<Broadcast<byte[]>> chunks;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

    Chunker(JavaSparkContext context, List<Broadcast<byte[]>> chunks) {
      this.context = context;
      this.chunks = chunks;
    }

    @Override
    public void write(int b) {
      pending.write(b);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      pending.write(bytes, from, length);
      if (pending.size() >= CHUNK_BYTES) {
        send();
      }
    }

    @Override
    public void close() {
      send();
    }

    private void send() {
      if (pending.size() > 0) {
        chunks.add(context.broadcast(pending.toByteArray()));
        pending.reset();
      }
    }
  }
}
