package org.polyring.internal.modular;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.polyring.ntt.NttPrimes;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.Scratch;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.transform.Transform;
import org.polyring.ntt.internal.transform.Transforms;

/** Coefficients that fit one unsigned word. No arithmetic here branches on a coefficient. */
abstract sealed class WordDomain implements Domain<long[]> permits ModularWords, WrappingWords {
  /** Up to this size the schoolbook product beats auxiliary primes. */
  private static final int MAX_SCHOOLBOOK = 16;

  private final BigInteger q;
  private final Map<List<?>, AuxiliaryProduct> products = new ConcurrentHashMap<>();

  /** Writes the integers behind mixed-radix digits into out, reduced. */
  interface Recombination {
    void apply(long[][] digits, long[] out, int length);
  }

  WordDomain(BigInteger q) {
    this.q = q;
  }

  /** The size that no centred coefficient exceeds; modulo 2^64, the largest long. */
  final long centeredBound() {
    return q.bitLength() > Long.SIZE ? Long.MAX_VALUE : q.longValue() >>> 1;
  }

  abstract long reduce(long signed);

  /** A long that is congruent to the value. Allocates nothing. */
  abstract long narrow(BigInteger value);

  /** Signed representatives of size at most q/2. */
  abstract void center(long[] a, long[] out);

  abstract Recombination recombination(MixedRadix radix);

  @Override
  public final BigInteger modulus() {
    return q;
  }

  @Override
  public final long[] zeros(int length) {
    return new long[length];
  }

  @Override
  public final long[] temporary(Scratch scratch, int length) {
    return scratch.row(length);
  }

  @Override
  public final BigInteger get(long[] a, int i) {
    BigInteger low = BigInteger.valueOf(a[i] & Long.MAX_VALUE);
    return a[i] < 0 ? low.setBit(63) : low;
  }

  @Override
  public final void set(long[] a, int i, BigInteger value) {
    a[i] = value.bitLength() < 64 ? reduce(value.longValue()) : value.mod(q).longValue();
  }

  @Override
  public final long[] constant(Scratch scratch, long value) {
    long[] a = scratch.row(1);
    a[0] = reduce(value);
    return a;
  }

  @Override
  public final long[] constant(Scratch scratch, BigInteger value) {
    return constant(scratch, narrow(value));
  }

  @Override
  public final boolean isZero(long[] a, int i) {
    return a[i] == 0;
  }

  @Override
  public final void clear(long[] a, int from, int to) {
    Arrays.fill(a, from, to, 0);
  }

  @Override
  public final void scatter(long[] a, int n, int g, int period, long[] out) {
    long modulus = q.longValue(); // Zero for 2^64, where the negation wraps by itself.
    for (int i = 0, at = 0; i < n; i++) {
      int wraps = (n - 1 - at) >> 31;
      out[at - (wraps & n)] = Reducer.lift((a[i] ^ wraps) - wraps, modulus);
      at += g - period;
      at += (at >> 31) & period;
    }
  }

  /** How many times too few roots of unity q has for a complete transform; 0 if q is no prime. */
  final int missingRoots(int size, boolean cyclic) {
    if (q.bitLength() >= 64 || !NttPrimes.isPrime(q.longValue())) {
      return 0;
    }
    int order = Transform.orderNeeded(size, cyclic);
    return order / (int) Math.min(order, Long.lowestOneBit(q.longValue() - 1));
  }

  @Override
  public final Method<long[]> method(int size, boolean cyclic) {
    long p = q.longValue();
    int order = Transform.orderNeeded(size, cyclic), missing = missingRoots(size, cyclic);
    if (missing != 1 && size <= MAX_SCHOOLBOOK) {
      return Method.schoolbook(this, size, cyclic);
    }
    String roots = missing == 0
        ? "q is not prime"
        : "q is a prime that is 1 mod " + order / missing
            + (missing == 1 ? "" : " but not mod " + order);
    String name =
        missing == 1 ? "direct NTT" : "incomplete NTT with base products of " + missing + " terms";
    if (missing == 1 || missing == 2) {
      Supplier<String> kernels = () -> Backend.describe(p, size, missing == 1);
      return new Method<>(
          size,
          name + ", since " + roots,
          kernels,
          () -> transform(size, p, cyclic, missing)::multiply);
    }
    int count = AuxiliaryProduct.primesFor(this, size, q.shiftRight(1));
    if (missing > 0 && SplitProduct.pays(size, missing, q, count)) {
      Supplier<String> kernels = () -> Backend.describe(p, size / missing, true);
      return new Method<>(
          size,
          name + ", since " + roots,
          kernels,
          () -> new SplitProduct(size, p, cyclic, missing));
    }
    String why = AuxiliaryPrimes.describe(count) + ", since " + roots;
    return new Method<>(
        size,
        why,
        () -> AuxiliaryPrimes.kernels(size),
        () -> auxiliaryProduct(size, cyclic, count));
  }

  @Override
  public final PreparedLimb<long[]> prepare(QuotientRing<long[]> ring, List<List<long[]>> entries) {
    return ring.f.isConvolution()
        ? new TransformedMatrix(this, ring.f, entries)
        : new PlainMatrix<>(ring, entries);
  }

  /** The product over so many auxiliary primes, shared by a ring and its prepared operands. */
  final AuxiliaryProduct auxiliaryProduct(int size, boolean cyclic, int count) {
    return products.computeIfAbsent(
        List.of(size, cyclic, count), shape -> new AuxiliaryProduct(this, size, cyclic, count));
  }

  /** The transform modulo a prime that has so many times too few roots: 1 or 2. */
  static Transform transform(int size, long q, boolean cyclic, int missing) {
    int order = Transform.orderNeeded(size, cyclic) / missing;
    return Transforms.of(size, q, cyclic, NttPrimes.smallestRoot(order, q), order);
  }
}
