package org.polyring.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkersTest {
  @Test
  void waitsForATaskThatAnotherThreadIsRunning() {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "one core hands out no tasks");
    Thread caller = Thread.currentThread();
    var started = new CompletableFuture<Boolean>();
    var ended = new AtomicInteger();
    Executor threads = task -> new Thread(task).start();
    Workers.with(threads).forEach(2, i -> {
      if (Thread.currentThread().equals(caller)) {
        started.join();
      } else {
        started.complete(true);
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, 100, TimeUnit.MILLISECONDS)
            .join();
      }
      ended.incrementAndGet();
    });
    assertEquals(2, ended.get());
  }

  @Test
  void theCallerDoesWhatAClosedExecutorRefuses() {
    List<Integer> done = new ArrayList<>();
    Executor closed = task -> {
      throw new RejectedExecutionException();
    };
    Workers.with(closed).forEach(3, done::add);
    assertEquals(List.of(0, 1, 2), done);
  }

  @Test
  void aFailureReachesTheCaller() {
    var failure = new IllegalStateException();
    assertSame(failure, assertThrows(IllegalStateException.class, () -> Workers.with(Runnable::run)
        .forEach(2, i -> {
          throw failure;
        })));
  }

  @Test
  void noTaskBeginsAfterAFailure() {
    var begun = new AtomicInteger();
    assertThrows(ArithmeticException.class, () -> Workers.with(task -> {}).forEach(9, i -> {
      begun.incrementAndGet();
      throw new ArithmeticException();
    }));
    assertEquals(1, begun.get());
  }

  @Test
  void aCheckedExceptionIsNotLost() {
    var failure = new IOException();
    var thrown = assertThrows(IllegalStateException.class, () -> Workers.with(Runnable::run)
        .forEach(2, i -> WorkersTest.<RuntimeException>throwUnchecked(failure)));
    assertSame(failure, thrown.getCause());
  }

  @SuppressWarnings("unchecked") // As a language without checked exceptions does.
  private static <T extends Throwable> void throwUnchecked(Throwable failure) throws T {
    throw (T) failure;
  }

  @Test
  void nestedCallsOnAnExecutorThatRunsInlineDoNotPileUp() {
    Workers workers = Workers.with(Runnable::run);
    var ended = new AtomicInteger();
    workers.forEach(50_000, outer -> workers.forEach(2, inner -> ended.incrementAndGet()));
    assertEquals(100_000, ended.get());
  }

  @Test
  void allWorkEndsBeforeABrokenExecutorsFailureIsThrown() {
    List<Runnable> kept = new ArrayList<>();
    Workers workers = Workers.with(task -> {
      kept.add(task);
      throw new IllegalStateException("broken");
    });
    var ended = new AtomicInteger();
    try {
      workers.forEach(3, i -> ended.incrementAndGet());
    } catch (IllegalStateException broken) {
      assertEquals(3, ended.get());
    }
    kept.forEach(Runnable::run);
    assertEquals(3, ended.get());
  }

  @Test
  void aCallGivesAPromptExecutorOneTaskForEachFurtherProcessor() {
    int processors = Runtime.getRuntime().availableProcessors();
    var tasks = new AtomicInteger();
    Executor prompt = task -> {
      tasks.incrementAndGet();
      task.run();
    };
    Workers.with(prompt).forEach(4 * processors, i -> {});
    assertEquals(processors - 1, tasks.get());
  }

  @Test
  void aBusyExecutorIsNotGivenMoreAndMore() {
    List<Runnable> queue = new ArrayList<>();
    Workers workers = Workers.with(queue::add);
    for (int call = 0; call < 1000; call++) {
      workers.forEach(2, i -> {});
    }
    assertEquals(Runtime.getRuntime().availableProcessors() - 1, queue.size());
  }
}
