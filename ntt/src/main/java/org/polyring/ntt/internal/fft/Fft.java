package org.polyring.ntt.internal.fft;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.Interner;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.KernelSet;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * Evaluates a complex polynomial modulo x^n - i at its n roots z^(4j+1), where z = exp(2 pi i / 4n).
 * A real polynomial modulo x^2n + 1 is such a one, with its upper half as the imaginary parts.
 *
 * <p>An array of n points has 2n doubles, in <i>groups</i>: a vector's worth of real parts, then as
 * many imaginary ones. The places of coefficients and values so depend on the processor; what they
 * hold does not, but for the sign of a zero. Nothing allocates. Immutable and thread-safe.
 */
public final class Fft {
  private static final Interner<Fft> KNOWN = new Interner<>();

  /** Radix 4 needs a group in each quarter. */
  private static final int MIN_GROUPS = 4;

  private static final Loops VECTOR = new VectorLoops();
  private static final KernelSet TRANSFORMS =
      new KernelSet("complex transforms", LaneType.DOUBLE, Fft::transformDrills);
  private static final KernelSet PRODUCTS =
      new KernelSet("complex products", LaneType.DOUBLE, Fft::productDrills);

  private final int points;
  private final int lanes;
  private final Loops scalar;
  private final Pass[] forward;
  private final Pass[] inverse;
  private final int[] exponents;

  /** Absent until the first use. Threads that race make equal tables. */
  private volatile @Nullable Monomials monomials;

  Fft(int points, int lanes) {
    this.points = points;
    this.lanes = lanes;
    scalar = new ScalarLoops(lanes);
    int stages = Integer.numberOfTrailingZeros(points);
    int acrossGroups = stages - Integer.numberOfTrailingZeros(lanes);
    // The inverse undoes a trade as its next pass loads, and only radix 2 can.
    int forwardPairs = acrossGroups / 2, inversePairs = (acrossGroups - (lanes > 1 ? 1 : 0)) / 2;
    Roots roots = new Roots(points);
    List<Pass> down = new ArrayList<>(), up = new ArrayList<>();
    // For each point, its index in a transform in place.
    int[] order = IntStream.range(0, points).toArray();
    for (int stage = 0; stage < stages; stage++) {
      if (stage % 2 == 0 && stage < 2 * forwardPairs) {
        down.add(radix4(roots, stage));
        if (stage < 2 * inversePairs) {
          up.add(0, down.get(down.size() - 1));
        }
      }
      if (stage >= 2 * inversePairs) {
        double[] twiddles = radix2(roots, stage, order);
        up.add(0, new Pass(2, trade(stage + 1), twiddles));
        if (stage >= 2 * forwardPairs) {
          down.add(new Pass(2, trade(stage), twiddles));
        }
      }
      order = after(stage, order);
    }
    forward = down.toArray(Pass[]::new);
    inverse = up.toArray(Pass[]::new);
    exponents = IntStream.of(order).map(index -> Roots.exponent(stages, index)).toArray();
  }

  /** The transform of so many points, a power of two. Its users share the tables. */
  public static Fft of(int points) {
    assert Integer.bitCount(points) == 1;
    int lanes = points >= MIN_GROUPS * Backend.LANES ? Backend.LANES : 1;
    return KNOWN.get(List.of(points), () -> new Fft(points, lanes));
  }

  /** The distance of a stage's partners if they share a group, and otherwise 0. */
  private int trade(int stage) {
    return (points >> (stage + 1)) & (lanes - 1);
  }

  private Pass radix4(Roots roots, int stage) {
    double[] twiddles = new double[4 << stage];
    for (int block = 0; block < 1 << stage; block++) {
      int w = roots.twiddle(stage, block), u = roots.twiddle(stage + 1, 2 * block);
      twiddles[4 * block] = roots.cos(w);
      twiddles[4 * block + 1] = roots.sin(w);
      twiddles[4 * block + 2] = roots.cos(u);
      twiddles[4 * block + 3] = roots.sin(u);
    }
    return new Pass(4, 0, twiddles);
  }

  private double[] radix2(Roots roots, int stage, int[] order) {
    double[] twiddles = new double[points];
    for (int p = 0; p < points / 2; p++) {
      int block = order[Pass.traded(p, trade(stage), points / 2)] / (points >> stage);
      twiddles[real(p)] = roots.cos(roots.twiddle(stage, block));
      twiddles[imaginary(p)] = roots.sin(roots.twiddle(stage, block));
    }
    return twiddles;
  }

  /** Moves the indices as a forward stage moves the points. */
  private int[] after(int stage, int[] order) {
    int[] next = new int[points];
    for (int p = 0, half = points / 2; p < half; p++) {
      next[real(p)] = order[Pass.traded(p, trade(stage), half)];
      next[imaginary(p)] = order[Pass.traded(half + p, trade(stage), half)];
    }
    return next;
  }

  /** n. */
  public int points() {
    return points;
  }

  /** The index of the real part of point p. Before the transform, point p is coefficient p. */
  public int real(int p) {
    return Pass.place(p, lanes);
  }

  /** The index of its imaginary part. */
  public int imaginary(int p) {
    return real(p) + lanes;
  }

  /** After the transform, point p is the value at z to this power. */
  public int exponent(int p) {
    return exponents[p];
  }

  /** From coefficients to values. It overwrites all three arrays, which are distinct. */
  public void forward(double[] in, double[] work, double[] out) {
    transform(loops(TRANSFORMS), true, in, work, out);
  }

  /** From values to n times the coefficients. It overwrites both arrays, and returns one. */
  public double[] inverse(double[] in, double[] work) {
    double[] out = inverse.length % 2 == 0 ? in : work;
    transform(loops(TRANSFORMS), false, in, work, out);
    return out;
  }

  void transform(Loops loops, boolean isForward, double[] in, double[] work, double[] out) {
    Pass[] passes = isForward ? forward : inverse;
    if (passes.length == 0) {
      System.arraycopy(in, 0, out, 0, out.length);
    }
    for (int i = 0; i < passes.length; i++) {
      double[] from = i % 2 == 0 ? in : work;
      double[] to = i == passes.length - 1 ? out : i % 2 == 0 ? work : in;
      if (isForward) {
        loops.forward(passes[i], from, to);
      } else {
        loops.inverse(passes[i], from, to);
      }
    }
  }

  /** out = the sum of a[i] times row i of b, whose rows follow each other. Out is no operand. */
  public void innerProduct(double[][] a, double[] b, double[] out) {
    loops(PRODUCTS).innerProduct(a, b, out);
  }

  /** Takes one field from each of the 2n coefficients of a real polynomial. */
  public void load(BitField field, long[] coefficients, double[] out) {
    loops(PRODUCTS).load(field, coefficients, out);
  }

  /**
   * Adds a real polynomial, modulo 1, to 2n coefficients whose leading bits are the field. Its own
   * coefficients must be below 2^51 in size.
   */
  public void addFractions(double[] in, BitField field, long[] coefficients) {
    loops(PRODUCTS).addFractions(field, coefficients, in);
  }

  /** Adds the values of a times x^k - 1 to out. The memory that it reads depends on k. */
  public void addTimesMonomialMinusOne(double[] a, long k, double[] out) {
    loops(PRODUCTS).addTimesMonomialMinusOne(monomials(), a, (int) k, out);
  }

  Monomials monomials() {
    Monomials known = monomials;
    if (known == null) {
      monomials = known = new Monomials(exponents, lanes);
    }
    return known;
  }

  /** Takes notice that so many transforms and products will come, to warm their loops up early. */
  public void expect(int count) {
    if (lanes > 1) {
      TRANSFORMS.expect(2L * points * count);
      PRODUCTS.expect(2L * points * count);
    }
  }

  private Loops loops(KernelSet kernels) {
    return lanes > 1 && kernels.isReady(2L * points) ? VECTOR : scalar;
  }

  /** Thirty-two groups reach every kind of pass. Zeros stay finite however often they go round. */
  private static List<Runnable> transformDrills() {
    Fft fft = new Fft(32 * Backend.LANES, Backend.LANES);
    double[][] a = new double[3][2 * fft.points];
    return List.of(
        () -> fft.transform(VECTOR, true, a[0], a[1], a[2]),
        () -> fft.transform(VECTOR, false, a[0], a[1], a[2]));
  }

  private static List<Runnable> productDrills() {
    double[] out = new double[64 * Backend.LANES], b = new double[6 * out.length];
    double[][] five = new double[5][out.length], six = new double[6][out.length];
    long[] words = new long[out.length];
    BitField field = BitField.leading(Long.SIZE);
    Monomials monomials = new Fft(out.length / 2, Backend.LANES).monomials();
    return List.of(
        () -> VECTOR.innerProduct(five, b, out),
        () -> VECTOR.innerProduct(six, b, out),
        () -> VECTOR.addTimesMonomialMinusOne(monomials, five[0], 1, out),
        () -> VECTOR.load(field, words, out),
        () -> VECTOR.addFractions(field, words, out));
  }
}
