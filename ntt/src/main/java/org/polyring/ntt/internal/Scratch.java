package org.polyring.ntt.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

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
  // In both lists the arrays on loan come first.
  private final List<long[]> rows = new ArrayList<>();
  private final List<long[][]> tables = new ArrayList<>();
  private int rowsOnLoan;
  private int tablesOnLoan;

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
    int at = rowsOnLoan;
    while (at < rows.size() && rows.get(at).length != length) {
      at++;
    }
    if (at == rows.size()) {
      rows.add(new long[length]);
      WORDS.addAndGet(length);
    }
    Collections.swap(rows, at, rowsOnLoan);
    return rows.get(rowsOnLoan++);
  }

  /** A row with the contents of another. */
  public long[] copyOf(long[] source) {
    long[] copy = row(source.length);
    System.arraycopy(source, 0, copy, 0, copy.length);
    return copy;
  }

  /** An array of exactly this many row references, for the caller to fill. */
  public long[][] table(int count) {
    int at = tablesOnLoan;
    while (at < tables.size() && tables.get(at).length != count) {
      at++;
    }
    if (at == tables.size()) {
      tables.add(new long[count][]);
    }
    Collections.swap(tables, at, tablesOnLoan);
    return tables.get(tablesOnLoan++);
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
    while (tablesOnLoan > 0) {
      Arrays.fill(tables.get(--tablesOnLoan), null);
    }
    rowsOnLoan = 0;
    if (WORDS.get() > MAX_WORDS) {
      releaseIdleSlots();
    }
    if (!pooled || WORDS.get() > MAX_WORDS || rows.size() + tables.size() > MAX_ARRAYS) {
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
    rows.forEach(row -> WORDS.addAndGet(-row.length));
    rows.clear();
    tables.clear();
  }

  private void wipe() {
    wipeRequested = false;
    for (int i = 0; i < rows.size(); i++) {
      Arrays.fill(rows.get(i), 0);
    }
  }
}
