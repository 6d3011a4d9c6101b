package org.polyring.internal;

import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a task for each index from 0 to count - 1, such as for every limb: on the calling thread,
 * with the help of an executor if there is one. A call returns, or throws, only when all its work
 * has ended. No task begins after one has failed.
 *
 * <p>A task can get its operands as arguments. It is then a method reference that captures nothing,
 * and a call without an executor allocates nothing. The first operand comes before the index, so
 * that it can be the method's receiver.
 */
public final class Workers {
  /** The calling thread alone. */
  public static final Workers CALLER = new Workers(null);

  /** A task with one operand. */
  public interface Task1<A> {
    void run(A a, int index);
  }

  /** A task with two operands. */
  public interface Task2<A, B> {
    void run(A a, int index, B b);
  }

  /** A task with three operands. */
  public interface Task3<A, B, C> {
    void run(A a, int index, B b, C c);
  }

  /** A task with four operands. */
  public interface Task4<A, B, C, D> {
    void run(A a, int index, B b, C c, D d);
  }

  /** A task with five operands. */
  public interface Task5<A, B, C, D, E> {
    void run(A a, int index, B b, C c, D d, E e);
  }

  /** A task with two operands and a number, which is not boxed. */
  public interface NumberTask<A, B> {
    void run(A a, int index, B b, long number);
  }

  private final @Nullable Helpers helpers;

  private Workers(@Nullable Helpers helpers) {
    this.helpers = helpers;
  }

  /** The calling thread and an executor. */
  public static Workers with(Executor executor) {
    return new Workers(new Helpers(executor));
  }

  public @Nullable Executor executor() {
    return helpers == null ? null : helpers.executor;
  }

  /** Runs a task that holds its own operands, for work that allocates anyway. */
  public void forEach(int count, IntConsumer task) {
    if (helpers != null && count > 1) {
      helpers.share(count, task);
      return;
    }
    for (int i = 0; i < count; i++) {
      task.accept(i);
    }
  }

  public <A> void forEach(int count, Task1<A> task, A a) {
    if (helpers != null) {
      forEach(count, i -> task.run(a, i));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(a, i);
    }
  }

  public <A, B> void forEach(int count, Task2<A, B> task, A a, B b) {
    if (helpers != null) {
      forEach(count, i -> task.run(a, i, b));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(a, i, b);
    }
  }

  public <A, B, C> void forEach(int count, Task3<A, B, C> task, A a, B b, C c) {
    if (helpers != null) {
      forEach(count, i -> task.run(a, i, b, c));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(a, i, b, c);
    }
  }

  public <A, B, C, D> void forEach(int count, Task4<A, B, C, D> task, A a, B b, C c, D d) {
    if (helpers != null) {
      forEach(count, i -> task.run(a, i, b, c, d));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(a, i, b, c, d);
    }
  }

  public <A, B, C, D, E> void forEach(
      int count, Task5<A, B, C, D, E> task, A a, B b, C c, D d, E e) {
    if (helpers != null) {
      forEach(count, i -> task.run(a, i, b, c, d, e));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(a, i, b, c, d, e);
    }
  }

  public <A, B> void forEachWithNumber(int count, NumberTask<A, B> task, A a, B b, long number) {
    if (helpers != null) {
      forEach(count, i -> task.run(a, i, b, number));
      return;
    }
    for (int i = 0; i < count; i++) {
      task.run(a, i, b, number);
    }
  }
}
