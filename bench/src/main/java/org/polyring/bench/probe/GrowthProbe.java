package org.polyring.bench.probe;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.polyring.ntt.Kernels;

/** Whether the product stays at N log N once its operands have left the caches. */
public final class GrowthProbe {
  private static final int SMALL = 16;
  private static final int LARGE = 20;

  /** The wait for the kernels may take so many times as long as the measurement. */
  private static final int WARM_UP_FACTOR = 10;

  private GrowthProbe() {}

  /**
   * Takes the prime's bits and the seconds to run. Prints the best time per N log N at 2^20 over
   * that at 2^16.
   */
  public static void main(String[] args) throws InterruptedException {
    int bits = Integer.parseInt(args[0]);
    Product small = Product.of(1 << SMALL, bits);
    Product large = Product.of(1 << LARGE, bits);
    long seconds = Long.parseLong(args[1]);
    Kernels.awaitWarmUp(Duration.ofSeconds(WARM_UP_FACTOR * seconds));
    long bestSmall = Long.MAX_VALUE;
    long bestLarge = Long.MAX_VALUE;
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    do {
      bestSmall = Math.min(bestSmall, small.time(1 << (LARGE - SMALL)));
      bestLarge = Math.min(bestLarge, large.time(1));
    } while (System.nanoTime() < end);
    System.out.println(((double) bestLarge / LARGE) / ((double) bestSmall / SMALL));
  }
}
