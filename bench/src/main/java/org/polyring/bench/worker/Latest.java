package org.polyring.bench.worker;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An operation that returns its result, and keeps the last one. */
final class Latest<T> implements Runnable {
  private final Supplier<T> operation;
  private @Nullable T value;

  Latest(Supplier<T> operation) {
    this.operation = operation;
  }

  @Override
  public void run() {
    value = operation.get();
  }

  T value() {
    return Objects.requireNonNull(value, "the operation has not run");
  }
}
