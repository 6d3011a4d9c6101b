package org.polyring.schemes.internal;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made on first use. Threads that race may each make one; they are all equal. */
public final class Memo<T> {
  private final Supplier<T> supplier;
  private volatile @Nullable T value;

  /** Remembers what the supplier gives. */
  public Memo(Supplier<T> supplier) {
    this.supplier = supplier;
  }

  /** The value. */
  public T get() {
    T known = value;
    if (known == null) {
      known = supplier.get();
      value = known;
    }
    return known;
  }
}
