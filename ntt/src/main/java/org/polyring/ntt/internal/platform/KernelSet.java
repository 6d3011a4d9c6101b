package org.polyring.ntt.internal.platform;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Vector loops that come into use together. Until C2 has compiled a loop, or if it has left a
 * vector on the heap, the loop is many times slower than scalar code. So callers ask {@link
 * #isReady} before each call, which holds only while the loops allocate nothing.
 *
 * <p>Work is counted in coefficients. Enough scalar work starts a {@link WarmUp} on a daemon thread.
 */
public final class KernelSet {
  /** The names of the sets that {@link Backend#describe} speaks of. */
  public static final String PRODUCTS = "products", TRANSFORMS = "transforms";

  /** The first warm-up of a JVM takes seconds. It waits for this much work, over all sets. */
  static final long FIRST_WORK = 1 << 26;
  /** The work that repays one more set. */
  static final long SET_WORK = 1 << 23;
  /** The mean work between two checks of a set in use. C2 may compile a loop anew at any time. */
  static final long AUDIT_WORK = 1 << 24;

  private static final List<KernelSet> ALL = new CopyOnWriteArrayList<>();
  private static final AtomicLong ALL_WORK = new AtomicLong();

  enum State {
    COLD,
    WARMING,
    COMPILED,
    BOXING,
    IMPOSSIBLE
  }

  private final String name;
  private final LaneType lanes;
  private final Supplier<List<Runnable>> drills;
  private final AtomicLong work = new AtomicLong();
  /** The last warm-up, while no thread runs its drills. */
  private final AtomicReference<@Nullable WarmUp> idle = new AtomicReference<>();

  private volatile State state;
  /** The work at which a warm-up starts. */
  private volatile long due = SET_WORK;
  /** Whether a warm-up goes on although no work comes. */
  private volatile boolean wanted;

  private @Nullable Thread thread;

  /**
   * Loads nothing of the Vector API.
   *
   * @param name a plural noun for users, such as "products"
   * @param drills makes tasks that between them take every branch of every loop. They run on a few
   *     vectors of made-up data, through the call site that real work uses, and allocate nothing
   */
  public KernelSet(String name, LaneType lanes, Supplier<List<Runnable>> drills) {
    this.name = name;
    this.lanes = lanes;
    this.drills = drills;
    boolean possible = Mode.FORCED ? Backend.obstacle(lanes) == null : Mode.OBSTACLE == null;
    state = possible ? State.COLD : State.IMPOSSIBLE;
    ALL.add(this);
  }

  /** Whether a call on this many coefficients should use the vector loops. */
  public boolean isReady(long coefficients) {
    State now = state;
    if (now == State.IMPOSSIBLE || Mode.FORCED) {
      return now != State.IMPOSSIBLE;
    }
    if (now == State.COMPILED) {
      // By chance, since threads that shared a counter would wait on each other.
      return ThreadLocalRandom.current().nextLong(AUDIT_WORK) >= coefficients || audit();
    }
    count(coefficients);
    return false;
  }

  /** Takes notice of work that will come to this set. */
  public void expect(long coefficients) {
    if (!Mode.FORCED && state == State.COLD) {
      if (work.get() + coefficients >= FIRST_WORK) {
        wanted = true;
      }
      count(coefficients);
    }
  }

  /** Takes notice of work that will come to sets that are not known yet. */
  public static void expectAny(long coefficients) {
    ALL_WORK.addAndGet(coefficients);
  }

  private void count(long coefficients) {
    long all = ALL_WORK.addAndGet(coefficients);
    if (work.addAndGet(coefficients) >= due && all >= FIRST_WORK && state != State.WARMING) {
      start();
    }
  }

  /** The thread of the warm-up that now runs, or null if none is called for. */
  private synchronized @Nullable Thread start() {
    if (Backend.obstacle(lanes) != null) {
      state = State.IMPOSSIBLE;
    } else if (state == State.COLD || state == State.BOXING) {
      thread = new Thread(null, this::warmUp, "polyring-warm-up", 0, false);
      thread.setDaemon(true);
      thread.start();
      state = State.WARMING;
    }
    return state == State.WARMING ? thread : null;
  }

  private void warmUp() {
    State outcome = State.BOXING;
    try {
      WarmUp warmUp = new WarmUp(drills.get());
      outcome = warmUp.run(() -> wanted ? System.nanoTime() : ALL_WORK.get());
      idle.set(warmUp);
    } finally {
      end(outcome);
    }
  }

  /** After a failure, the next try waits for far more work than has come so far. */
  private synchronized void end(State outcome) {
    due = work.get() + (outcome == State.BOXING ? 4 * work.get() + FIRST_WORK : 1);
    if (outcome != State.COLD) {
      wanted = false;
    }
    state = outcome;
  }

  /** Runs the drills, which takes microseconds. If they allocate, callers go back to scalar code. */
  private boolean audit() {
    WarmUp warmUp = idle.getAndSet(null);
    if (warmUp == null) {
      return true;
    }
    // Twice, since the JVM itself may allocate when it first links or recompiles a call.
    for (int attempt = 0; attempt < 2; attempt++) {
      if (warmUp.allocatesNothing()) {
        idle.set(warmUp);
        return true;
      }
    }
    end(State.COLD);
    return false;
  }

  /** Every set whose class has been loaded. */
  public static List<KernelSet> all() {
    return List.copyOf(ALL);
  }

  /** Warms these sets up, and tells whether all that can run here, and at least one, are compiled. */
  public static boolean await(List<KernelSet> sets, long nanos) throws InterruptedException {
    long begin = System.nanoTime();
    for (KernelSet set : sets) {
      set.wanted = true;
      set.start();
    }
    boolean any = false;
    for (KernelSet set : sets) {
      while (set.state == State.WARMING || set.state == State.COLD) {
        long left = nanos - (System.nanoTime() - begin);
        if (left <= 0) {
          return false;
        }
        Thread running = set.start();
        if (running != null) {
          TimeUnit.NANOSECONDS.timedJoin(running, left);
        }
      }
      any |= set.state == State.COMPILED;
    }
    return any && sets.stream().noneMatch(set -> set.state == State.BOXING);
  }

  /** Whether calls use the vector loops now. Unlike {@link #isReady}, it changes nothing. */
  public boolean isInUse() {
    return state == State.COMPILED || (Mode.FORCED && state != State.IMPOSSIBLE);
  }

  static String describe(String name, LaneType lanes) {
    State state = ALL.stream()
        .filter(set -> set.name.equals(name) && set.lanes == lanes)
        .map(set -> set.state)
        .findFirst()
        .orElse(State.COLD);
    return describe(state, lanes);
  }

  private static String describe(State state, LaneType lanes) {
    String obstacle = Backend.obstacle(lanes), vectors = Backend.LANES + " " + lanes;
    if (obstacle != null) {
      return "scalar, because " + obstacle;
    }
    String now =
        switch (Mode.FORCED ? State.COMPILED : state) {
          case COMPILED -> "vector, " + vectors;
          case WARMING -> "scalar, while the kernels for " + vectors + " warm up";
          case BOXING ->
            "scalar, because the kernels for " + vectors + " still allocated after their warm-up;"
                + " more work, or Kernels.awaitWarmUp, tries again; check java's -XX flags";
          case COLD, IMPOSSIBLE ->
            "scalar, until more work, or Kernels.awaitWarmUp, warms up the kernels for " + vectors;
        };
    return now + Backend.widerVectors();
  }

  /** What runs now, and why. */
  @Override
  public String toString() {
    return name + (lanes == LaneType.LONG ? " above 50 bits: " : ": ") + describe(state, lanes);
  }
}
