package org.polyring.ntt.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.polyring.ntt.NttPrimes;

/** Runs vector kernels on made-up data until C2 has compiled them, which the clock shows. */
final class WarmUp {
  /** Between them, these degrees reach every pass for every vector width. */
  private static final int[] DEGREES = {512, 1024};

  private static final int LENGTH = 1024;
  private static final int REPEATS = 16;
  /** One pass that is not compiled yet makes its whole transform slower than this. */
  private static final double TOLERANCE = 1.5;
  /** Rounds without a slow kernel, so that the last recompilations are over. */
  private static final int CLEAN_ROUNDS = 64;

  private static final long PATIENCE = TimeUnit.SECONDS.toNanos(120);

  private record Race(Runnable vector, Runnable scalar) {}

  private WarmUp() {}

  static boolean transforms(Lane lane) {
    List<Race> races = new ArrayList<>();
    for (int degree : DEGREES) {
      Reducer m = new Reducer(NttPrimes.find(degree, lane.maxBits - 1, 1)[0]);
      long root = NttPrimes.smallestRoot(2 * degree, m.q);
      Roots roots = new Roots(m, degree, false, root, 2 * degree, lane);
      Driver vector = new Driver(roots, lane.family());
      Driver scalar = new Driver(roots, Transform.scalarFamily(roots));
      long[] a = residues(m), b = residues(m), work = new long[degree];
      races.add(new Race(() -> vector.forward(a, a), () -> scalar.forward(a, a)));
      races.add(new Race(() -> vector.inverse(a, a), () -> scalar.inverse(a, a)));
      races.add(
          new Race(() -> vector.multiply(a, b, a, work), () -> scalar.multiply(a, b, a, work)));
    }
    return settle(races);
  }

  static boolean elementwise(Lane lane) {
    Reducer m = new Reducer((1L << (lane.maxBits - 1)) + 1);
    long[] a = residues(m), zero = new long[LENGTH], out = new long[LENGTH];
    Runnable scalar = () -> ScalarKernels.run(Op.MULTIPLY_ADD, m, a, a, a, 1, out, 0, LENGTH);
    List<Race> races = new ArrayList<>();
    for (Op op : Op.values()) {
      long[] first = op == Op.SETTLE ? zero : a;
      races.add(
          new Race(() -> lane.kernels().run(op, m, first, a, zero, 1, out, 0, LENGTH), scalar));
    }
    if (lane == Lane.DOUBLE) {
      long[][] rows = {a, a, a, a, a, a};
      for (SumKernel sum : List.<SumKernel>of(DoubleSums::products, DoubleSums::multiples)) {
        // Half a row each, so that both the first group and a later one are compiled.
        Runnable twoGroups = () -> {
          lane.kernels().run(sum, m, rows, rows, 0, out, 0, LENGTH / 2);
          lane.kernels().run(sum, m, rows, rows, DoubleSums.TERMS, out, 0, LENGTH / 2);
        };
        races.add(new Race(twoGroups, scalar));
      }
    }
    return settle(races);
  }

  private static long[] residues(Reducer m) {
    return new SplittableRandom(1).longs(LENGTH, 0, m.q).toArray();
  }

  /** Whether the vector side of every race caught up. If not, the JVM stays on scalar code. */
  private static boolean settle(List<Race> races) {
    long start = System.nanoTime();
    for (int clean = 0; clean < CLEAN_ROUNDS; ) {
      if (System.nanoTime() - start > PATIENCE) {
        return false;
      }
      boolean keptUp = true;
      for (Race race : races) {
        keptUp &= bestTime(race.vector) < TOLERANCE * bestTime(race.scalar);
      }
      clean = keptUp ? clean + 1 : 0;
    }
    return true;
  }

  private static long bestTime(Runnable task) {
    long best = Long.MAX_VALUE;
    for (int i = 0; i < REPEATS; i++) {
      long start = System.nanoTime();
      task.run();
      best = Math.min(best, System.nanoTime() - start);
    }
    return best;
  }
}
