package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.polyring.internal.Limits;
import org.polyring.ntt.internal.Scratch;

/** Coefficients modulo a wide q, or exact integers. The time depends on their values. */
final class BigDomain implements Domain<BigInteger[]> {
  /** Up to this size the schoolbook product beats auxiliary primes. */
  private static final int MAX_SCHOOLBOOK = 2;

  private final BigInteger q;

  /** Takes zero for exact integers. */
  BigDomain(BigInteger q) {
    this.q = q;
  }

  private boolean exact() {
    return q.signum() == 0;
  }

  /** Keeps exact integers from growing without bound. */
  static BigInteger withinLimit(BigInteger x) {
    if (x.bitLength() > Limits.MAX_BITS) {
      throw new IllegalArgumentException(
          "an exact integer has grown to " + x.bitLength() + " bits, past the limit of "
              + Limits.MAX_BITS + "; give the ring a coefficient modulus");
    }
    return x;
  }

  private BigInteger reduce(BigInteger x) {
    if (exact()) {
      return withinLimit(x);
    }
    return x.signum() >= 0 && x.compareTo(q) < 0 ? x : x.mod(q);
  }

  /** From [-q, q) to [0, q). */
  private BigInteger lift(BigInteger x) {
    return x.signum() < 0 ? x.add(q) : x;
  }

  @Override
  public BigInteger modulus() {
    return q;
  }

  @Override
  public BigInteger[] zeros(int length) {
    BigInteger[] a = new BigInteger[length];
    clear(a, 0, length);
    return a;
  }

  @Override
  public BigInteger[] temporary(Scratch scratch, int length) {
    return zeros(length);
  }

  @Override
  public BigInteger get(BigInteger[] a, int i) {
    return a[i];
  }

  @Override
  public void set(BigInteger[] a, int i, BigInteger value) {
    a[i] = reduce(value);
  }

  @Override
  public void load(long[] values, BigInteger[] out) {
    for (int j = 0; j < values.length; j++) {
      set(out, j, BigInteger.valueOf(values[j]));
    }
  }

  @Override
  public BigInteger[] constant(Scratch scratch, long value) {
    return constant(BigInteger.valueOf(value));
  }

  @Override
  public BigInteger[] constant(Scratch scratch, BigInteger value) {
    return constant(value);
  }

  @Override
  public boolean isZero(BigInteger[] a, int i) {
    return a[i].signum() == 0;
  }

  @Override
  public void clear(BigInteger[] a, int from, int to) {
    Arrays.fill(a, from, to, BigInteger.ZERO);
  }

  @Override
  public void add(BigInteger[] a, BigInteger[] b, BigInteger[] out, int n) {
    store(n, out, j -> {
      BigInteger sum = a[j].add(b[j]);
      return sum.compareTo(q) >= 0 ? sum.subtract(q) : sum;
    });
  }

  @Override
  public void subtract(BigInteger[] a, BigInteger[] b, BigInteger[] out, int n) {
    store(n, out, j -> lift(a[j].subtract(b[j])));
  }

  @Override
  public void negate(BigInteger[] a, int from, int to) {
    for (int j = from; j < to; j++) {
      a[j] = lift(a[j].negate());
    }
  }

  @Override
  public void scale(BigInteger[] a, BigInteger[] factor, BigInteger[] out, int n) {
    store(n, out, j -> a[j].multiply(factor[0]));
  }

  /** Reduces results, and writes none of them until all are known to be within the limit. */
  private void store(int n, BigInteger[] out, IntFunction<BigInteger> result) {
    BigInteger[] results = new BigInteger[n];
    Arrays.setAll(results, j -> reduce(result.apply(j)));
    copy(results, 0, out, 0, n);
  }

  @Override
  public void addScaled(
      BigInteger[] a, int from, BigInteger[] factors, int i, BigInteger[] out, int to, int n) {
    // Centred, the usual factors 1 and -1 cost no division.
    BigInteger factor = factors[i], negative = factor.subtract(q);
    factor = negative.bitLength() < factor.bitLength() ? negative : factor;
    for (int j = 0; j < n; j++) {
      out[to + j] = reduce(out[to + j].add(a[from + j].multiply(factor)));
    }
  }

  @Override
  public void scatter(BigInteger[] a, int n, int g, int period, BigInteger[] out) {
    for (int i = 0, at = 0; i < n; i++, at = (at + g) % period) {
      out[at % n] = at < n ? a[i] : lift(a[i].negate());
    }
  }

  @Override
  public Method<BigInteger[]> method(int size, boolean cyclic) {
    if (size <= MAX_SCHOOLBOOK) {
      return Method.schoolbook(this, size, cyclic);
    }
    Supplier<String> kernels = () -> AuxiliaryPrimes.kernels(size);
    if (exact()) {
      String why = "BigInteger path: NTTs over as many auxiliary primes as each product needs";
      return new Method<>(
          size, why, kernels, () -> (a, b, out) -> multiplyExactly(a, b, cyclic, out));
    }
    String why = "BigInteger path: " + AuxiliaryPrimes.describe(BigProduct.primesFor(q, size))
        + ", since q has " + q.bitLength() + " bits";
    return new Method<>(size, why, kernels, () -> new BigProduct(q, size, cyclic));
  }

  /** Works modulo a power of two that no coefficient of the product reaches. */
  private static void multiplyExactly(
      BigInteger[] a, BigInteger[] b, boolean cyclic, BigInteger[] out) {
    int bits = maxBits(a) + maxBits(b) + Integer.numberOfTrailingZeros(a.length) + 2;
    Limits.checkPolynomialSize(a.length, 1, bits);
    BigInteger range = BigInteger.ONE.shiftLeft(bits);
    BigInteger[] product = modulo(a, range);
    new BigProduct(range, a.length, cyclic).multiply(product, modulo(b, range), product);
    Arrays.setAll(
        product,
        j -> withinLimit(product[j].testBit(bits - 1) ? product[j].subtract(range) : product[j]));
    System.arraycopy(product, 0, out, 0, out.length);
  }

  private static int maxBits(BigInteger[] a) {
    return Arrays.stream(a).mapToInt(x -> withinLimit(x).bitLength()).max().orElse(0);
  }

  private static BigInteger[] modulo(BigInteger[] a, BigInteger range) {
    return Arrays.stream(a).map(x -> x.signum() < 0 ? x.add(range) : x).toArray(BigInteger[]::new);
  }
}
