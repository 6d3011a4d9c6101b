package org.polyring.internal.limb;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The one place that does something to every limb: on the calling thread, with the help of an
 * executor if there is one. A call returns, or throws, only when all its work has ended.
 *
 * <p>A task gets its operands as arguments. It can then be a method reference that captures nothing,
 * and a call without an executor allocates nothing.
 */
public final class Workers {
  /** The calling thread alone. */
  public static final Workers CALLER = new Workers(null);

  private static final int HELPERS = Runtime.getRuntime().availableProcessors() - 1;
  /** The last limb of a batch usually ends sooner than a parked thread wakes. */
  private static final int SPINS = 1 << 10;

  /** The work on one limb. */
  public interface UnaryTask<P, A, O> {
    void run(P plan, int limb, A a, O out);
  }

  /** The same with a second operand. */
  public interface Task<P, A, B, O> {
    void run(P plan, int limb, A a, B b, O out);
  }

  /** The same with a third operand and a number. */
  public interface WideTask<P, A, B, C, O> {
    void run(P plan, int limb, A a, B b, C c, long k, O out);
  }

  private final @Nullable Executor executor;
  /** The calls in progress. What the executor holds refers only to this, never to an operand. */
  private final Queue<Batch> open = new ConcurrentLinkedQueue<>();
  /** The helpers that the executor has not started. A busy one is not given more and more. */
  private final AtomicInteger waiting = new AtomicInteger();

  private Workers(@Nullable Executor executor) {
    this.executor = executor;
  }

  /** The calling thread and an executor. */
  public static Workers with(Executor executor) {
    return new Workers(executor);
  }

  public @Nullable Executor executor() {
    return executor;
  }

  /** Runs a task for limbs 0 to count - 1. */
  public <P, A, O> void forEach(int count, UnaryTask<P, A, O> task, P plan, A a, O out) {
    forEach(count, (t, i, p, x, z) -> t.run(p, i, x, z), task, plan, a, out);
  }

  /** Runs a task for limbs 0 to count - 1. */
  public <P, A, B, O> void forEach(int count, Task<P, A, B, O> task, P plan, A a, B b, O out) {
    forEach(count, (t, i, p, x, y, k, z) -> t.run(p, i, x, y, z), task, plan, a, b, 0, out);
  }

  /** Runs a task for limbs 0 to count - 1. */
  public <P, A, B, C, O> void forEach(
      int count, WideTask<P, A, B, C, O> task, P plan, A a, B b, C c, long k, O out) {
    if (executor != null && count > 1) {
      share(executor, new Batch(count, i -> task.run(plan, i, a, b, c, k, out)));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(plan, i, a, b, c, k, out);
    }
  }

  /** The same for work that allocates anyway. */
  public void forEach(int count, IntConsumer task) {
    forEach(count, (t, i, a, out) -> t.accept(i), task, task, task);
  }

  /** The caller works too, and waits only for limbs that are running, so nothing can block it. */
  private void share(Executor executor, Batch batch) {
    open.add(batch);
    try {
      for (int i = 0; i < Math.min(batch.count - 1, HELPERS) && waiting.get() < HELPERS; i++) {
        recruit(executor);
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

  private void recruit(Executor executor) {
    var pending = new AtomicInteger(1);
    waiting.incrementAndGet();
    try {
      executor.execute(() -> {
        waiting.addAndGet(-pending.getAndSet(0));
        open.forEach(Batch::work);
      });
    } catch (RuntimeException | Error refused) {
      waiting.addAndGet(-pending.getAndSet(0));
      throw refused;
    }
  }

  private static final class Batch {
    private final int count;
    private final IntConsumer task;
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();

    Batch(int count, IntConsumer task) {
      this.count = count;
      this.task = task;
    }

    void work() {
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

    void await() {
      for (int i = 0; i < SPINS && !done.isDone(); i++) {
        Thread.onSpinWait();
      }
      done.join();
    }

    void rethrow() {
      if (failure.get() instanceof RuntimeException exception) {
        throw exception;
      }
      if (failure.get() instanceof Error error) {
        throw error;
      }
    }
  }
}
