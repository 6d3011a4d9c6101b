package org.polyring;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.transform.Transforms;

/** Rings shared between threads, and tables shared between rings. */
class SharingTest {
  /** Threads race to build each ring's tables. x^k·a is checked by a product. */
  private static void shareFreshRings(ExecutorService pool, int tasks, int n) throws Exception {
    List<Ring> rings = List.of(
        Ring.rns(n, NttPrimes.find(n, 45, 2)),
        Ring.negacyclic(n, 1L << 32),
        Ring.negacyclic(n - 1, 1_000_003),
        Ring.negacyclic(n, BigInteger.TEN.pow(25)));
    List<Callable<Integer>> work = new ArrayList<>();
    for (int task = 0; task < tasks; task++) {
      int k = task;
      work.add(() -> {
        for (Ring ring : rings) {
          Poly a = ring.fromLongs(new Random(k).longs(n).toArray());
          assertEquals(a.multiplyByMonomial(k), a.multiply(ring.monomial(1, k)));
        }
        return k;
      });
    }
    try {
      for (Future<Integer> result : pool.invokeAll(work)) {
        result.get();
      }
    } finally {
      pool.shutdown();
    }
  }

  @Test
  void sixteenThreads() throws Exception {
    shareFreshRings(Executors.newFixedThreadPool(16), 32, 128);
  }

  @Test
  @EnabledForJreRange(min = JRE.JAVA_21)
  void thousandsOfVirtualThreads() throws Exception {
    Object pool = Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    shareFreshRings((ExecutorService) pool, 2000, 32);
  }

  @Test
  void anExecutorChangesNoResult() {
    ExecutorService pool = Executors.newFixedThreadPool(2);
    Ring ring = Ring.rns(64, NttPrimes.find(64, 50, 5));
    Poly a = ring.fromLongs(new Random(1).longs(64).toArray());
    Poly shared = a.copyTo(ring.withExecutor(pool).zero());
    assertEquals(a.multiply(a), shared.multiply(shared));
    assertEquals(a.toNtt(), shared.toNtt());
    pool.shutdown();
    assertEquals(a, shared.toNtt().toCoefficients());
  }

  @Test
  void droppedRingsReleaseTheirTables() {
    long[] primes = NttPrimes.find(4, 40, 10_000);
    List<WeakReference<Object>> tables = new ArrayList<>();
    for (long q : primes) {
      Ring ring = Ring.negacyclic(4, q);
      assertArrayEquals(
          new long[] {q - 1, 0, 0, 0}, ring.monomial(1, 2).power(2).toLongs());
      tables.add(new WeakReference<>(Transforms.of(4, q, false, ring.roots()[0], 8)));
    }
    System.gc();
    Collections.reverse(tables);
    tables.stream().skip(1).forEach(table -> assertNull(table.get()));
  }
}
