package org.polyring.rns;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Supplier;

/** Holders of a call's operands, kept between calls so that a warm plan allocates nothing. */
final class Idle<T> {
  private static final int MOST = 64;

  private final Queue<T> spare = new ArrayBlockingQueue<>(MOST);
  private final Supplier<T> maker;

  Idle(Supplier<T> maker) {
    this.maker = maker;
  }

  T take() {
    T holder = spare.poll();
    return holder == null ? maker.get() : holder;
  }

  void giveBack(T holder) {
    spare.offer(holder);
  }
}
