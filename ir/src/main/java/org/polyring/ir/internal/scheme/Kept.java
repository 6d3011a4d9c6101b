package org.polyring.ir.internal.scheme;

import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.schemes.RlweParameters;

/**
 * The plaintexts and matrices that a function's ops have met, by their values. A program makes them
 * anew in each call, in its loops and its preprocessing. One that is kept here is encoded once, and
 * sent to a device once. It takes an eighth of the heap at most, and yields to a full one. Thread-safe.
 */
public final class Kept {
  private record Use(Object place, List<Message> values) {}

  private static final class Store {
    final Map<Use, Object> objects = new HashMap<>();
    long bytes;
  }

  private final long plaintextBytes;
  private final int degree;
  private SoftReference<@Nullable Store> store = new SoftReference<>(null);

  Kept(RlweParameters parameters) {
    degree = parameters.degree();
    plaintextBytes = (parameters.freshLevel() + 2L) * degree * Long.BYTES;
  }

  /**
   * Returns the message of these values that ops of one name have met ciphertexts of one type with. Each
   * such use has its own, since a message keeps only its last encoding.
   */
  public Message message(Op op, ValueType ciphertext, Message message) {
    var use = new Use(List.of(op.name(), ciphertext), List.of(message));
    Object found = get(use, plaintextBytes, message::unencoded);
    return found == null ? message : (Message) found;
  }

  /** Returns the matrix that the op has made of these diagonals before, or else a new one. */
  public Matrix matrix(Op op, List<Message> diagonals, Supplier<Matrix> maker) {
    long values = diagonals.stream().mapToLong(Message::length).sum();
    Object found = get(new Use(op, diagonals), 2 * values * (plaintextBytes / degree), maker);
    return found == null ? maker.get() : (Matrix) found;
  }

  /** Returns null for a new one once it is full. The first ones stay: a call goes round them all, and would find no recent one. */
  private synchronized @Nullable Object get(Use use, long bytes, Supplier<?> maker) {
    Store known = store.get();
    if (known == null) {
      known = new Store();
      store = new SoftReference<>(known);
    }
    Object found = known.objects.get(use);
    if (found == null && known.bytes + bytes <= Runtime.getRuntime().maxMemory() / 8) {
      found = maker.get();
      known.objects.put(use, found);
      known.bytes += bytes;
    }
    return found;
  }
}
