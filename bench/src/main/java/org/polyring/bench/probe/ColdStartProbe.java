package org.polyring.bench.probe;

import java.util.concurrent.TimeUnit;

/** How a fresh JVM gets up to speed, in batches of 100 products at N = 4096. */
public final class ColdStartProbe {
  private static final int BATCH = 100;

  private ColdStartProbe() {}

  /**
   * Prints the best batch's nanoseconds and those of the whole run, the ring's construction
   * included. It takes a goal for a batch and a number of seconds, and goes on until one is reached.
   */
  public static void main(String[] args) {
    double goal = Double.parseDouble(args[0]);
    long maxNanos = TimeUnit.SECONDS.toNanos(Long.parseLong(args[1]));
    long start = System.nanoTime();
    Product product = Product.of(4096, 50);
    long best = product.time(BATCH);
    while (best > goal && System.nanoTime() - start < maxNanos) {
      best = Math.min(best, product.time(BATCH));
    }
    long total = System.nanoTime() - start;
    System.out.println(best + "\t" + total);
  }
}
