package org.polyring.schemes.internal;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Remembers the value for the last key. Threads that race may each make one; they are all equal. */
public final class Latest<K, V> {
  private volatile Map.@Nullable Entry<K, V> last;

  public V get(K key, Supplier<V> maker) {
    Map.Entry<K, V> known = last;
    if (known == null || !known.getKey().equals(key)) {
      known = Map.entry(key, maker.get());
      last = known;
    }
    return known.getValue();
  }
}
