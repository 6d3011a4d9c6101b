package org.polyring.bench.probe;

/** How a fresh JVM gets up to speed, in batches of 100 products at N = 4096. */
public final class ColdStartProbe {
  private static final int BATCH = 100;
  private static final long MAX_NANOS = 5_000_000_000L;

  private ColdStartProbe() {}

  /**
   * Prints the best batch's nanoseconds and those of the whole run, the ring's construction
   * included. Given a goal for a batch, it goes on until that is reached or five seconds are over.
   */
  public static void main(String[] args) {
    double goal = args.length == 0 ? Double.POSITIVE_INFINITY : Double.parseDouble(args[0]);
    long start = System.nanoTime();
    Product product = Product.of(4096, 50);
    long best = product.time(BATCH);
    while (best > goal && System.nanoTime() - start < MAX_NANOS) {
      best = Math.min(best, product.time(BATCH));
    }
    long total = System.nanoTime() - start;
    System.out.println(best + "\t" + total);
  }
}
