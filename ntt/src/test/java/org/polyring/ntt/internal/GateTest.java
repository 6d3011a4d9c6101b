package org.polyring.ntt.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void enoughWorkStartsAWarmUpThatDecides(boolean caughtUp)
      throws InterruptedException, ExecutionException, TimeoutException {
    var worker = new CompletableFuture<Thread>();
    var verdict = new CompletableFuture<Boolean>();
    var gate = new Gate(false, () -> worker.complete(Thread.currentThread()) && verdict.join());

    assertFalse(gate.isOpen(Gate.WORK_THRESHOLD));
    assertFalse(worker.isDone());
    assertFalse(gate.isOpen(1));
    Thread thread = worker.get(1, TimeUnit.MINUTES);
    assertTrue(thread.isDaemon());
    assertFalse(gate.isOpen(1));

    verdict.complete(caughtUp);
    thread.join();
    assertEquals(caughtUp, gate.isOpen(1));
  }
}
