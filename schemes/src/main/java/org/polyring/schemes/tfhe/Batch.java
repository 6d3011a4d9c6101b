package org.polyring.schemes.tfhe;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that the calling thread and an executor's threads claim one by one. The caller waits only
 * for tasks that have begun, so a busy or nested executor cannot block it.
 */
final class Batch {
  private final IntFunction<TfheCiphertext> task;
  private final TfheCiphertext[] results;
  private final AtomicInteger claimed = new AtomicInteger();
  private final AtomicInteger ended = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  private Batch(int count, IntFunction<TfheCiphertext> task) {
    this.task = task;
    results = new TfheCiphertext[count];
  }

  static List<TfheCiphertext> run(Executor executor, int count, IntFunction<TfheCiphertext> task) {
    if (count < 0) {
      throw new IllegalArgumentException("count is " + count + "; it must not be negative");
    }
    return count == 0 ? List.of() : new Batch(count, task).run(executor);
  }

  private List<TfheCiphertext> run(Executor executor) {
    // A helper that is still queued afterwards must not keep the operands alive.
    AtomicReference<Runnable> work = new AtomicReference<>(this::work);
    try {
      int helpers = Math.min(results.length - 1, Runtime.getRuntime().availableProcessors());
      for (int i = 0; i < helpers && claimed.get() < results.length; i++) {
        executor.execute(() -> requireNonNull(work.get()).run());
      }
    } catch (RejectedExecutionException full) {
      // The caller does the rest.
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    }
    work();
    work.set(() -> {});
    done.join();
    Throwable first = failure.get();
    if (first instanceof RuntimeException e) {
      throw e;
    }
    if (first instanceof Error e) {
      throw e;
    }
    if (first != null) {
      throw new IllegalStateException("a task failed", first);
    }
    return List.of(results);
  }

  private void work() {
    for (int i = claimed.getAndIncrement(); i < results.length; i = claimed.getAndIncrement()) {
      try {
        if (failure.get() == null) {
          results[i] = task.apply(i);
        }
      } catch (Throwable e) {
        failure.compareAndSet(null, e);
      }
      if (ended.incrementAndGet() == results.length) {
        done.complete(true);
      }
    }
  }
}
