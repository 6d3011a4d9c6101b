package org.polyring.ntt.internal.transform;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;

/** Shares the tables of equal transforms for as long as someone uses them. */
public final class Transforms {
  private static final class Entry extends WeakReference<Transform> {
    final List<?> key;

    Entry(List<?> key, Transform transform) {
      super(transform, COLLECTED);
      this.key = key;
    }
  }

  private static final ReferenceQueue<Transform> COLLECTED = new ReferenceQueue<>();
  private static final Map<List<?>, Entry> CACHE = new ConcurrentHashMap<>();

  private Transforms() {}

  /** See {@link Transform#Transform}. */
  public static Transform of(int degree, long q, boolean cyclic, long root, int order) {
    for (Reference<?> dead; (dead = COLLECTED.poll()) != null; ) {
      CACHE.remove(((Entry) dead).key, dead);
    }
    // No record: on JDK 17 its hashCode would pin the class loader.
    List<?> key = List.of(degree, q, cyclic, root, order);
    Transform transform = alive(CACHE.get(key));
    if (transform == null) {
      // Threads that race here build equal tables, and the last one stays.
      transform = new Transform(new Reducer(q), degree, cyclic, root, order);
      CACHE.put(key, new Entry(key, transform));
    }
    return transform;
  }

  private static @Nullable Transform alive(@Nullable Entry entry) {
    return entry == null ? null : entry.get();
  }
}
