package org.polyring.ntt;

import java.util.Arrays;
import java.util.Random;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.elementwise.Combination;
import org.polyring.ntt.internal.elementwise.Elementwise;
import org.polyring.ntt.internal.elementwise.RealCombination;
import org.polyring.ntt.internal.elementwise.WideCombination;

/** A call of every kind of vector kernel, for one degree and one prime. */
public final class Workload {
  /** Two groups of three and a single term; or for products, groups of two and of three. */
  private static final int ROWS = 7;

  private final NttPlan plan;
  private final Modulus m;
  private final Combination narrow;
  private final Combination wide;
  private final WideCombination digit;
  private final RealCombination ofReals;
  private final long[][] rows = new long[ROWS][];
  private final Elementwise arrays;
  private final long[][] compact = new long[ROWS][];
  private final long[][] expanded = new long[ROWS][];
  private final long[] signed;
  private final long[] x;
  private final long[] y;
  private final long[][] reals = new long[10][];

  public Workload(int degree, int bits) {
    long q = NttPrimes.find(degree, bits, 1)[0];
    Random random = new Random(degree + bits);
    plan = NttPlan.of(degree, q);
    m = Modulus.of(q);
    narrow = Combination.of(q, random.longs(ROWS).toArray(), random.nextLong(), q);
    wide = Combination.of(q, random.longs(2).toArray(), random.nextLong(), 2 * q);
    digit = new WideCombination(random.longs(4, 0, 1L << WideCombination.BITS).toArray());
    Arrays.setAll(rows, i -> random.longs(degree, 0, q).toArray());
    // Its ten terms take every loop.
    ofReals =
        new RealCombination(RealCombination.suits(q) ? q : 1, random.longs(10).toArray());
    arrays = new Elementwise(new Reducer(q));
    int run = Math.min(degree, 8);
    for (int i = 0; i < ROWS; i++) {
      long[] row = Arrays.copyOf(rows[i], degree / run);
      compact[i] = row;
      expanded[i] = new long[degree];
      Arrays.setAll(expanded[i], j -> row[j / run]);
    }
    signed = random.longs(degree).toArray();
    x = new long[degree];
    y = new long[degree];
    Arrays.fill(reals, x);
  }

  /** A digest that depends on every result. Allocates nothing of its own. */
  public int run() {
    plan.multiply(m.reduce(signed, x), rows[0], x);
    plan.forward(x);
    m.multiply(m.multiply(x, rows[1], x), signed[0], x);
    m.multiplyAdd(x, rows[2], m.innerProduct(rows, rows, ROWS, y), x);
    narrow.apply(rows, y, y.length);
    m.multiplySubtract(x, rows[3], y, x);
    if (!arrays.tryCompactProduct(rows, compact, y)) {
      m.innerProduct(rows, expanded, ROWS, y);
    }
    m.add(x, y, x);
    wide.apply(rows, y, y.length);
    plan.inverse(m.multiplyAdd(x, signed[1], y, x));
    int digest = Arrays.hashCode(x);
    if (m.value() < 1L << 50) {
      digit.apply(rows, x, y);
      digest += Long.hashCode((x[1] << WideCombination.BITS) + y[1]);
      ofReals.center(rows[0], x);
      ofReals.apply(reals, y);
      digest += Arrays.hashCode(m.reduce(y, y));
    }
    return digest;
  }
}
