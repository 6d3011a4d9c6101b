package org.polyring.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets an executor's threads to help with batches. The caller works too, and waits only for tasks
 * that have begun, so a busy, closed or nested executor cannot block it.
 */
final class Helpers {
  private static final int MOST = Runtime.getRuntime().availableProcessors() - 1;

  final Executor executor;

  /** The calls in progress. What the executor holds refers only to this, never to an operand. */
  private final Queue<Batch> open = new ConcurrentLinkedQueue<>();

  /** The helpers that the executor has not started. A busy one is not given more and more. */
  private final AtomicInteger waiting = new AtomicInteger();

  Helpers(Executor executor) {
    this.executor = executor;
  }

  void share(int count, IntConsumer task) {
    Batch batch = new Batch(count, task);
    open.add(batch);
    try {
      int wanted = Math.min(count - 1, MOST);
      for (int i = 0; i < wanted && waiting.get() < MOST && batch.hasUnclaimed(); i++) {
        new Helper().submit();
      }
    } catch (RejectedExecutionException full) {
      // The calling thread does what is left.
    } finally {
      batch.work();
      open.remove(batch);
      batch.await();
    }
    batch.rethrow();
  }

  /** Works on whichever batches are open when the executor gets to it. */
  private final class Helper implements Runnable {
    private final AtomicBoolean isWaiting = new AtomicBoolean(true);

    /** The thread that is handing this to the executor, for as long as that takes. */
    private volatile @Nullable Thread submitter;

    void submit() {
      waiting.incrementAndGet();
      submitter = Thread.currentThread();
      try {
        executor.execute(this);
      } catch (RuntimeException | Error refused) {
        stopWaiting();
        throw refused;
      } finally {
        submitter = null;
      }
    }

    @Override
    public void run() {
      stopWaiting();
      // An executor may run this on the submitter, in the middle of an outer batch's task. To take
      // more of that batch there would nest one call for each of its tasks.
      if (!Thread.currentThread().equals(submitter)) {
        open.forEach(Batch::work);
      }
    }

    private void stopWaiting() {
      if (isWaiting.getAndSet(false)) {
        waiting.decrementAndGet();
      }
    }
  }
}
