package org.polyring.bench.compare;

import java.io.IOException;

/** Brings a contestant's loaded job to its steady speed. */
final class WarmUp {
  /** Code that a JVM has never run is given so many times the usual patience. */
  static final int FRESH_CODE = 3;

  private static final int BUSY_COMPILER_MILLIS = 20;

  private WarmUp() {}

  /** Runs until the time stops falling and the compiler rests, and returns how many calls fill a batch. */
  static long run(Worker worker, Effort effort, int patienceMillis) throws IOException {
    long calls = 1;
    double best = Double.POSITIVE_INFINITY;
    long compiled = 0;
    long improved = System.nanoTime();
    do {
      Worker.Cost cost = worker.time(calls);
      double nanos = cost.nanos();
      if (nanos < 0.9 * best || cost.compilerMillis() > compiled + BUSY_COMPILER_MILLIS) {
        best = Math.min(best, nanos);
        compiled = cost.compilerMillis();
        improved = System.nanoTime();
      }
      calls = Math.max(1, (long) (effort.batchMillis() * 1e6 / nanos));
    } while (System.nanoTime() - improved < patienceMillis * 1_000_000L);
    return calls;
  }
}
