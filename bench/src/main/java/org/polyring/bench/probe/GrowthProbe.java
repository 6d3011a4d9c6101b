package org.polyring.bench.probe;

import java.util.concurrent.TimeUnit;

/** Whether the product stays at N log N once its operands have left the caches. */
public final class GrowthProbe {
  private static final int SMALL = 14;
  private static final int LARGE = 20;

  private GrowthProbe() {}

  /**
   * Takes the prime's bits and the seconds to run. Prints the best time per N log N at 2^20 over
   * that at 2^14.
   */
  public static void main(String[] args) {
    int bits = Integer.parseInt(args[0]);
    Product small = Product.of(1 << SMALL, bits);
    Product large = Product.of(1 << LARGE, bits);
    long bestSmall = Long.MAX_VALUE;
    long bestLarge = Long.MAX_VALUE;
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(Long.parseLong(args[1]));
    do {
      bestSmall = Math.min(bestSmall, small.time(1 << (LARGE - SMALL)));
      bestLarge = Math.min(bestLarge, large.time(1));
    } while (System.nanoTime() < end);
    System.out.println(((double) bestLarge / LARGE) / ((double) bestSmall / SMALL));
  }
}
