package org.polyring.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The tasks of one call, which threads claim one by one. After a failure, the rest are skipped. */
final class Batch {
  /** The last limb of a batch usually ends sooner than a parked thread wakes. */
  private static final int SPINS = 1 << 10;

  private final int count;
  private final IntConsumer task;
  private final AtomicInteger claimed = new AtomicInteger();
  private final AtomicInteger ended = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  Batch(int count, IntConsumer task) {
    this.count = count;
    this.task = task;
  }

  boolean hasUnclaimed() {
    return claimed.get() < count;
  }

  /** Runs tasks on this thread until all are claimed. */
  void work() {
    for (int i = claimed.getAndIncrement(); i < count; i = claimed.getAndIncrement()) {
      try {
        if (failure.get() == null) {
          task.accept(i);
        }
      } catch (Throwable e) { // A task from Kotlin or Scala can throw a checked exception.
        failure.compareAndSet(null, e);
      }
      if (ended.incrementAndGet() == count) {
        done.complete(true);
      }
    }
  }

  /** Waits for the tasks that other threads have claimed. */
  void await() {
    for (int i = 0; i < SPINS && !done.isDone(); i++) {
      Thread.onSpinWait();
    }
    done.join();
  }

  /** Throws the first failure, if there was one. */
  void rethrow() {
    Throwable first = failure.get();
    if (first instanceof RuntimeException exception) {
      throw exception;
    }
    if (first instanceof Error error) {
      throw error;
    }
    if (first != null) {
      throw new IllegalStateException("a task failed", first);
    }
  }
}
