package org.polyring.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value computed on first use. Threads that race each compute it, so results must be equal. */
public final class Lazy<T> {
  private final Supplier<T> supplier;
  private volatile @Nullable T value;

  /** Defers the supplier. */
  public Lazy(Supplier<T> supplier) {
    this.supplier = supplier;
  }

  /** The value. */
  public T get() {
    T result = value;
    if (result == null) {
      result = supplier.get();
      value = result;
    }
    return result;
  }
}
