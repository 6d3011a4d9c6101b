package org.polyring.ntt.internal.transform;

import java.util.List;
import java.util.SplittableRandom;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/** The vector butterflies of one lane type, and their warm-up. */
final class VectorTransforms {
  private static final VectorTransforms DOUBLE = new VectorTransforms(LaneType.DOUBLE);
  private static final VectorTransforms LONG = new VectorTransforms(LaneType.LONG);

  /** A prime for the drills, and a root of unity of order 2^23. */
  private static final long PRIME = 998244353, ROOT = 15311432;

  final KernelSet transforms;
  final KernelSet products;
  private final LaneType lanes;

  private VectorTransforms(LaneType lanes) {
    this.lanes = lanes;
    transforms = new KernelSet(KernelSet.TRANSFORMS, lanes, () -> drills(false));
    products = new KernelSet(KernelSet.PRODUCTS, lanes, () -> drills(true));
  }

  static VectorTransforms of(LaneType lanes) {
    return lanes == LaneType.DOUBLE ? DOUBLE : LONG;
  }

  static Butterflies.Shape shape(LaneType lanes, int count) {
    return lanes == LaneType.DOUBLE
        ? new Butterflies.Shape(count, 4, Butterflies.Ending.BASE_CASE)
        : new Butterflies.Shape(count, 2, Butterflies.Ending.RESIDUES);
  }

  /** The least degree whose schedule has every pass, and turns every loop more than once. */
  static int drillDegree(int count) {
    return Math.max(256, 64 * count);
  }

  Butterflies butterflies() {
    return lanes == LaneType.DOUBLE ? new DoubleButterflies() : new LongButterflies();
  }

  Driver driver(Twiddles twiddles) {
    return new Driver(twiddles.in(lanes), butterflies());
  }

  private List<Runnable> drills(boolean product) {
    Reducer m = new Reducer(PRIME);
    int degree = drillDegree(Backend.LANES);
    long root = m.power(ROOT, (1 << 22) / degree);
    Driver driver = driver(new Twiddles(m, degree, false, root, 2 * degree));
    long[] a = new SplittableRandom(1).longs(degree, 0, m.q).toArray(), work = new long[degree];
    return product
        ? List.of(() -> driver.multiply(a, a, a, work))
        : List.of(() -> driver.forward(a, a), () -> driver.inverse(a, a));
  }
}
