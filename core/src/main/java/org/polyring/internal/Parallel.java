package org.polyring.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Shares numbered tasks between the calling thread and an executor. */
public final class Parallel {
  private final int count;
  private final IntConsumer task;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger finished = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final CompletableFuture<Boolean> done = new CompletableFuture<>();

  private Parallel(int count, IntConsumer task) {
    this.count = count;
    this.task = task;
  }

  /**
   * Runs tasks 0 to count - 1 and returns when all have ended. The caller takes tasks too, and waits
   * only for those already running, so a busy or closed executor cannot block it.
   */
  public static void forEach(Executor executor, int count, IntConsumer task) {
    if (count == 0) {
      return;
    }
    Parallel batch = new Parallel(count, task);
    try {
      for (int i = 1; i < Math.min(count, Runtime.getRuntime().availableProcessors()); i++) {
        executor.execute(batch::work);
      }
    } catch (RejectedExecutionException full) {
      // The calling thread does what is left.
    }
    batch.work();
    batch.done.join();
    Throwable failure = batch.failure.get();
    if (failure instanceof RuntimeException exception) {
      throw exception;
    }
    if (failure instanceof Error error) {
      throw error;
    }
  }

  private void work() {
    for (int i; (i = next.getAndIncrement()) < count; ) {
      try {
        task.accept(i);
      } catch (RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      } finally {
        if (finished.incrementAndGet() == count) {
          done.complete(true);
        }
      }
    }
  }
}
