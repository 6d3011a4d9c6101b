package org.polyring.ntt.internal;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Keeps one value for each key, for as long as someone uses the value. Thread-safe. */
public final class Interner<V> {
  private static final class Entry<V> extends WeakReference<V> {
    final List<?> key;

    Entry(List<?> key, V value, ReferenceQueue<V> queue) {
      super(value, queue);
      this.key = key;
    }
  }

  private final ReferenceQueue<V> collected = new ReferenceQueue<>();
  private final Map<List<?>, Entry<V>> entries = new ConcurrentHashMap<>();

  /**
   * The value of a key, which is made if there is none. The key must not refer to it. Keys are
   * lists: on JDK 17, a record's hashCode would keep this class loader alive for good.
   */
  public V get(List<?> key, Supplier<V> maker) {
    for (Reference<?> dead; (dead = collected.poll()) != null; ) {
      entries.remove(((Entry<?>) dead).key, dead);
    }
    while (true) {
      Entry<V> entry = entries.get(key);
      V value = entry == null ? null : entry.get();
      if (value != null) {
        return value;
      }
      value = maker.get();
      var made = new Entry<>(key, value, collected);
      if (entry == null
          ? entries.putIfAbsent(key, made) == null
          : entries.replace(key, entry, made)) {
        return value;
      }
    }
  }
}
