package org.polyring.ntt.internal.transform;

import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.elementwise.Elementwise;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * Transforms and products modulo x^N ± 1 and a prime, on whichever backend is ready. Arrays have
 * at least N entries, of which the first N are residues; the callers check that. Thread-safe.
 */
public final class Transform {
  private static final int MIN_DRIVEN_DEGREE = 4;
  /** For the narrowest vectors. */
  private static final int MIN_VECTOR_DEGREE = 16;

  private final Reducer modulus;
  private final int degree;
  private final boolean cyclic;
  private final Twiddles twiddles;
  private final Elementwise arrays;
  private final @Nullable Driver scalar;
  private final @Nullable VectorTransforms kernels;
  /** Built on first use. A race builds it twice, and its fields are final. */
  private @Nullable Driver vector;

  /**
   * Takes a root of exactly the given order: {@link #orderNeeded}, or half of that for a transform
   * that stops one stage early and serves only {@link #multiply}.
   */
  public Transform(Reducer modulus, int degree, boolean cyclic, long root, int order) {
    this.modulus = modulus;
    this.degree = degree;
    this.cyclic = cyclic;
    twiddles = new Twiddles(modulus, degree, cyclic, root, order);
    LaneType lanes = LaneType.of(modulus.q);
    boolean fits = degree >= MIN_VECTOR_DEGREE && (twiddles.complete || lanes == LaneType.DOUBLE);
    kernels = fits && lanes != null ? VectorTransforms.of(lanes) : null;
    arrays = new Elementwise(modulus);
    scalar = degree < MIN_DRIVEN_DEGREE ? null : new Driver(twiddles, scalarButterflies(twiddles));
  }

  /** The order of the root that a complete transform needs. */
  public static int orderNeeded(int degree, boolean cyclic) {
    return cyclic ? degree : 2 * degree;
  }

  static Butterflies scalarButterflies(Twiddles twiddles) {
    return twiddles.complete && twiddles.modulus.bits <= LazyButterflies.MAX_BITS
        ? new LazyButterflies()
        : new ExactButterflies();
  }

  /** Evaluates in into out, which may be the same array. */
  public void forward(long[] in, long[] out) {
    assert twiddles.complete && modulus.areResidues(in, degree);
    Driver driver = driver(false);
    if (driver != null) {
      driver.forward(in, out);
    } else if (degree == 1) {
      out[0] = in[0];
    } else {
      long x = in[0];
      long y =
          modulus.multiply(in[1], modulus.reduce(twiddles.forward.centered()[twiddles.node(0, 2)]));
      out[0] = modulus.add(x, y);
      out[1] = modulus.subtract(x, y);
    }
  }

  /** As {@link #forward(long[], long[])}, for signed entries of size up to the bound. */
  public void forward(long[] in, long bound, long[] out) {
    Driver driver = takesSigned(bound) ? driver(false) : null;
    if (driver != null) {
      driver.forward(in, out);
    } else {
      arrays.reduce(in, bound, out, degree);
      forward(out, out);
    }
  }

  /** Interpolates in into out, which may be the same array. */
  public void inverse(long[] in, long[] out) {
    assert twiddles.complete && modulus.areResidues(in, degree);
    Driver driver = driver(false);
    if (driver != null) {
      driver.inverse(in, out);
    } else if (degree == 1) {
      out[0] = in[0];
    } else {
      long half = (modulus.q >> 1) + 1;
      long x = modulus.multiply(in[0], half);
      long y = modulus.multiply(in[1], half);
      long w = modulus.reduce(twiddles.inverse.centered()[twiddles.node(0, 2)]);
      out[0] = modulus.add(x, y);
      out[1] = modulus.multiply(modulus.subtract(x, y), w);
    }
  }

  /** The product into out, which may be an operand. */
  public void multiply(long[] a, long[] b, long[] out) {
    assert modulus.areResidues(a, degree) && modulus.areResidues(b, degree);
    Driver driver = driver(true);
    if (driver != null) {
      try (Scratch scratch = Scratch.open()) {
        driver.multiply(a, b, out, scratch.row(degree));
      }
    } else if (degree == 1) {
      out[0] = modulus.multiply(a[0], b[0]);
    } else {
      long low = modulus.multiply(a[0], b[0]);
      long high = modulus.multiply(a[1], b[1]);
      out[1] = modulus.add(modulus.multiply(a[0], b[1]), modulus.multiply(a[1], b[0]));
      out[0] = cyclic ? modulus.add(low, high) : modulus.subtract(low, high);
    }
  }

  /** As {@link #multiply(long[], long[], long[])}, for signed entries; out is no operand. */
  public void multiply(long[] a, long[] b, long bound, long[] out) {
    Driver driver = takesSigned(bound) ? driver(true) : null;
    try (Scratch scratch = Scratch.open()) {
      long[] work = scratch.row(degree);
      if (driver != null) {
        driver.multiply(a, b, out, work);
      } else {
        arrays.reduce(a, bound, out, degree);
        arrays.reduce(b, bound, work, degree);
        multiply(out, work, out);
      }
    }
  }

  /** {@link DoubleButterflies} and {@link LazyButterflies} work on signed values from the first pass. */
  private boolean takesSigned(long bound) {
    return bound < modulus.q && twiddles.complete && modulus.bits <= LaneType.DOUBLE.maxBits;
  }

  private @Nullable Driver driver(boolean product) {
    if (kernels == null
        || !(product ? kernels.products.isReady(3L * degree) : kernels.transforms.isReady(degree))
        || degree < Backend.MIN_DEGREE) {
      return scalar;
    }
    Driver driver = vector;
    if (driver == null) {
      driver = kernels.driver(twiddles);
      vector = driver;
    }
    return driver;
  }
}
