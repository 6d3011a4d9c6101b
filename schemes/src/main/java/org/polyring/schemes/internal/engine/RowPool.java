package org.polyring.schemes.internal.engine;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Ring;

/**
 * The rows of one degree that wait to be used again, for any prime. It keeps at most an eighth of the
 * heap, and the collector may take that back. Rows hold only ciphertexts, so they are not wiped.
 * Thread-safe.
 */
final class RowPool {
  private final int degree;
  private final long capacity;
  private SoftReference<Deque<long[]>> idle = new SoftReference<>(new ArrayDeque<>());

  RowPool(int degree) {
    this.degree = degree;
    capacity = Runtime.getRuntime().maxMemory() / 8 / Long.BYTES / degree;
  }

  /** A polynomial with any contents. */
  NttPoly take(Ring ring) {
    long[][] rows = new long[ring.limbCount()][];
    int reused = reuse(rows);
    for (int limb = reused; limb < rows.length; limb++) {
      rows[limb] = new long[degree];
    }
    return ring.wrapEvaluations(rows);
  }

  List<NttPoly> take(Ring ring, int count) {
    NttPoly[] polynomials = new NttPoly[count];
    Arrays.setAll(polynomials, i -> take(ring));
    return List.of(polynomials);
  }

  private synchronized int reuse(long[][] rows) {
    Deque<long[]> stack = stack();
    int count = Math.min(rows.length, stack.size());
    for (int limb = 0; limb < count; limb++) {
      rows[limb] = stack.pop();
    }
    return count;
  }

  synchronized void give(List<NttPoly> polynomials) {
    Deque<long[]> stack = stack();
    for (NttPoly polynomial : polynomials) {
      for (int limb = 0; limb < polynomial.ring().limbCount() && stack.size() < capacity; limb++) {
        stack.push(polynomial.array(limb));
      }
    }
  }

  private Deque<long[]> stack() {
    Deque<long[]> stack = idle.get();
    if (stack == null) {
      stack = new ArrayDeque<>();
      idle = new SoftReference<>(stack);
    }
    return stack;
  }
}
