package org.polyring.ntt.internal;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;

/**
 * A lease on working memory from the one pool. Arrays come with old contents and belong to the
 * caller until {@link #close}. A warm lease allocates nothing.
 *
 * <p>The pool has a fixed number of slots and keeps at most an eighth of the heap between calls.
 * Whatever it lets go of is zeroed first.
 */
public final class Scratch implements AutoCloseable {
  private static final int SLOTS = 64;
  /** Threads start their search this far apart, which leaves room for nested leases. */
  private static final int STRIDE = 5;
  /** A slot that has served many sizes starts afresh, so that its searches stay short. */
  private static final int MAX_ARRAYS = 4096;

  private static final long MAX_WORDS = Runtime.getRuntime().maxMemory() / 8 / Long.BYTES;
  private static final AtomicLong WORDS = new AtomicLong();
  private static final Scratch[] POOL = new Scratch[SLOTS];

  static {
    Arrays.setAll(POOL, slot -> new Scratch(true));
  }

  private final boolean pooled;
  private final AtomicBoolean leased = new AtomicBoolean();
  private volatile boolean wipeRequested;
  private final Shelf<long[]> rows = new Shelf<>(Scratch::newRow);
  private final Shelf<double[]> reals = new Shelf<>(Scratch::newReals);
  private final Shelf<long[][]> tables = new Shelf<>(long[][]::new);
  private final Shelf<double[][]> realTables = new Shelf<>(double[][]::new);

  /** Arrays of one type. Those on loan come first. */
  private static final class Shelf<A> {
    final List<A> arrays = new ArrayList<>();
    final IntFunction<A> maker;
    int onLoan;

    Shelf(IntFunction<A> maker) {
      this.maker = maker;
    }

    A lend(int length) {
      int at = onLoan;
      while (at < arrays.size() && Array.getLength(arrays.get(at)) != length) {
        at++;
      }
      if (at == arrays.size()) {
        arrays.add(maker.apply(length));
      }
      if (at != onLoan) {
        Collections.swap(arrays, at, onLoan);
      }
      return arrays.get(onLoan++);
    }
  }

  private Scratch(boolean pooled) {
    this.pooled = pooled;
  }

  /** Takes a lease. It never waits: when every slot is taken, the memory is fresh. */
  public static Scratch open() {
    int start = System.identityHashCode(Thread.currentThread()) * STRIDE;
    for (int i = 0; i < SLOTS; i++) {
      Scratch slot = POOL[(start + i) & (SLOTS - 1)];
      if (slot.tryLease()) {
        return slot;
      }
    }
    return new Scratch(false);
  }

  /** Zeroes the pool. A lease that is open now is zeroed when it closes. */
  public static void wipeAll() {
    for (Scratch slot : POOL) {
      slot.wipeRequested = true;
      if (slot.tryLease()) {
        slot.close();
      }
    }
  }

  private boolean tryLease() {
    return !leased.get() && leased.compareAndSet(false, true);
  }

  /** An array of exactly this length. */
  public long[] row(int length) {
    return rows.lend(length);
  }

  private static long[] newRow(int length) {
    long[] row = new long[length];
    WORDS.addAndGet(length);
    return row;
  }

  /** Exactly this many doubles. */
  public double[] reals(int length) {
    return reals.lend(length);
  }

  /** A table filled with arrays of doubles. */
  public double[][] reals(int count, int length) {
    double[][] table = realTables.lend(count);
    for (int i = 0; i < count; i++) {
      table[i] = reals(length);
    }
    return table;
  }

  private static double[] newReals(int length) {
    double[] row = new double[length];
    WORDS.addAndGet(length);
    return row;
  }

  /** A row with the contents of another. */
  public long[] copyOf(long[] source) {
    long[] copy = row(source.length);
    System.arraycopy(source, 0, copy, 0, copy.length);
    return copy;
  }

  /** An array of exactly this many row references, for the caller to fill. */
  public long[][] table(int count) {
    return tables.lend(count);
  }

  /** A table filled with rows. */
  public long[][] rows(int count, int length) {
    long[][] table = table(count);
    for (int i = 0; i < count; i++) {
      table[i] = row(length);
    }
    return table;
  }

  @Override
  public void close() {
    while (tables.onLoan > 0) {
      Arrays.fill(tables.arrays.get(--tables.onLoan), null);
    }
    rows.onLoan = reals.onLoan = realTables.onLoan = 0;
    if (WORDS.get() > MAX_WORDS) {
      releaseIdleSlots();
    }
    int arrays = rows.arrays.size() + reals.arrays.size() + tables.arrays.size();
    if (!pooled || WORDS.get() > MAX_WORDS || arrays > MAX_ARRAYS) {
      release();
    } else if (wipeRequested) {
      wipe();
    }
    leased.set(false);
    if (wipeRequested && tryLease()) {
      close(); // The request came after the check above, and found the slot taken.
    }
  }

  /** Idle slots give way first: their threads may have ended. */
  private static void releaseIdleSlots() {
    for (int i = 0; i < SLOTS && WORDS.get() > MAX_WORDS; i++) {
      if (POOL[i].tryLease()) {
        POOL[i].release();
        POOL[i].leased.set(false);
      }
    }
  }

  private void release() {
    wipe();
    rows.arrays.forEach(row -> WORDS.addAndGet(-row.length));
    reals.arrays.forEach(row -> WORDS.addAndGet(-row.length));
    List.of(rows, reals, tables, realTables).forEach(shelf -> shelf.arrays.clear());
  }

  private void wipe() {
    wipeRequested = false;
    rows.arrays.forEach(row -> Arrays.fill(row, 0));
    reals.arrays.forEach(row -> Arrays.fill(row, 0));
  }
}
