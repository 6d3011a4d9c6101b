package org.polyring.bench.compare;

/**
 * How long to measure.
 *
 * @param rounds how often each contestant is timed
 * @param batchMillis the length of one such timing
 * @param duelSeconds slow work gets no further rounds after this long
 * @param patienceMillis a JVM is warm once it has not got faster for this long
 * @param forks how many fresh JVMs a measurement starts
 * @param longRunSeconds how long a probe waits for compiled vector code
 */
record Effort(
    int rounds,
    int batchMillis,
    int duelSeconds,
    int patienceMillis,
    int forks,
    int longRunSeconds) {
  static final Effort FULL = new Effort(15, 20, 20, 600, 10, 20);
  static final Effort QUICK = new Effort(9, 15, 3, 200, 3, 12);

  /** Shows that everything runs and agrees. The times mean nothing. */
  static final Effort SMOKE = new Effort(1, 0, 0, 0, 1, 0);

  /** How often work of ours is timed that takes seconds. */
  int slowCalls() {
    return (forks + 1) / 2;
  }

  /** The same for a native peer. */
  int slowPeerCalls() {
    return Math.max(1, forks / 3);
  }

  boolean isSmoke() {
    return equals(SMOKE);
  }
}
