package org.polyring.bench.compare;

/**
 * How long to measure.
 *
 * @param rounds how often each contestant is timed
 * @param batchMillis the length of one such timing
 * @param patienceMillis a JVM is warm once it has not got faster for this long
 * @param forks how many fresh JVMs a probe starts
 * @param longRunSeconds how long a probe runs that needs compiled vector code
 */
record Effort(int rounds, int batchMillis, int patienceMillis, int forks, int longRunSeconds) {
  static final Effort FULL = new Effort(15, 20, 600, 10, 20);
  static final Effort QUICK = new Effort(7, 15, 200, 2, 12);

  /** Shows that everything runs and agrees. The times mean nothing. */
  static final Effort SMOKE = new Effort(1, 0, 0, 1, 0);
}
