package org.polyring.gpu.internal.engine;

import java.util.function.Consumer;
import java.util.function.Function;
import org.polyring.gpu.internal.vulkan.VulkanException;

/** The one way to a card. It lets one call through at a time, and none once the card is closed or lost. */
public final class Door {
  private final Card card;
  private final Function<VulkanException, RuntimeException> failures;
  private boolean closed;

  /** The function gives the exception that users see. */
  public Door(Card card, Function<VulkanException, RuntimeException> failures) {
    this.card = card;
    this.failures = failures;
  }

  public synchronized <T> T call(Function<Card, T> work) {
    if (closed) {
      throw new IllegalStateException("the device is closed");
    }
    try {
      card.gpu.requireWorking();
      T result = work.apply(card);
      card.gpu.keepBusy();
      return result;
    } catch (VulkanException e) {
      throw failures.apply(e);
    }
  }

  public void run(Consumer<Card> work) {
    call(unused -> {
      work.accept(card);
      return this;
    });
  }

  public synchronized void runUnlessClosed(Runnable work) {
    if (!closed) {
      run(unused -> work.run());
    }
  }

  /** Gives memory back. A closed or lost device has none left to give, so this never fails. */
  public synchronized void release(Runnable work) {
    try {
      if (!closed) {
        card.gpu.requireWorking();
        work.run();
      }
    } catch (VulkanException lost) {
      // The next operation reports it.
    }
  }

  /** Does some last work, if the card can, and closes it. Closing again does nothing. */
  public synchronized void close(Runnable last) {
    if (!closed) {
      try {
        release(last);
      } finally {
        closed = true;
        card.gpu.close();
      }
    }
  }
}
