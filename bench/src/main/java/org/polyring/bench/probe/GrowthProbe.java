package org.polyring.bench.probe;

/** Whether the product stays at N log N once its operands have left the caches. */
public final class GrowthProbe {
  private static final int SMALL = 14;
  private static final int LARGE = 20;
  private static final long NANOS = 4_000_000_000L;

  private GrowthProbe() {}

  /** Takes the prime's bits. Prints the best time per N log N at 2^20 over that at 2^14. */
  public static void main(String[] args) {
    int bits = Integer.parseInt(args[0]);
    Product small = Product.of(1 << SMALL, bits);
    Product large = Product.of(1 << LARGE, bits);
    long bestSmall = Long.MAX_VALUE;
    long bestLarge = Long.MAX_VALUE;
    long start = System.nanoTime();
    while (System.nanoTime() - start < NANOS) {
      bestSmall = Math.min(bestSmall, small.time(1 << (LARGE - SMALL)));
      bestLarge = Math.min(bestLarge, large.time(1));
    }
    System.out.println(((double) bestLarge / LARGE) / ((double) bestSmall / SMALL));
  }
}
