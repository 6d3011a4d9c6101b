package org.polyring.internal.engine;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.ntt.internal.Scratch;

/** A ring with no polynomial modulus: rows end at the leading term, and results replace them. */
final class FreeEngine<A> extends Engine<A> {
  /** The size of product that descriptions speak of. */
  private static final int TYPICAL_SIZE = 1024;

  private final Map<Integer, List<Method<A>>> methods = new ConcurrentHashMap<>();

  FreeEngine(Layout<A> layout, List<Domain<A>> domains) {
    super(layout, domains);
  }

  private Method<A> method(int i, int size) {
    return methods
        .computeIfAbsent(size, n -> domains.stream().map(d -> d.method(n, true)).toList())
        .get(i);
  }

  @Override
  public Engine<A> limbs(int from, int to) {
    return new FreeEngine<>(layout, List.copyOf(domains.subList(from, to)));
  }

  @Override
  public String describe(int i) {
    return "full product, as there is no polynomial modulus; at " + TYPICAL_SIZE + " terms by "
        + method(i, TYPICAL_SIZE).description;
  }

  @Override
  public String kernels(int i) {
    return method(i, TYPICAL_SIZE).kernels;
  }

  @Override
  A[] build(int length, ObjIntConsumer<A> fill) {
    A[] rows = zeros(length);
    for (int i = 0; i < rows.length; i++) {
      fill.accept(rows[i], i);
    }
    return trim(rows);
  }

  private A[] trim(A[] rows) {
    return resize(rows, leadingIndex(rows) + 1);
  }

  private A[] resize(Object[] a, int length) {
    if (length == length(a)) {
      return rows(a);
    }
    A[] resized = zeros(length);
    for (int i = 0; i < resized.length; i++) {
      domains.get(i).copy(rows(a)[i], 0, resized[i], 0, Math.min(length, length(a)));
    }
    return resized;
  }

  @Override
  A[] target(Object[] out, int length) {
    return zeros(length);
  }

  @Override
  void commit(A[] target, Object[] out) {
    System.arraycopy(trim(target), 0, out, 0, out.length);
  }

  /** Takes a double, which no product of a degree and an exponent overflows. */
  private int lengthFor(double degree) {
    if (degree > Limits.MAX_DEGREE) {
      throw new IllegalArgumentException("the result's degree would pass the limit of "
          + Limits.MAX_DEGREE + "; give the ring a polynomial modulus");
    }
    Limits.checkPolynomialSize((int) degree + 1, domains.size(), modulus().bitLength());
    return (int) degree + 1;
  }

  @Override
  public void add(Object[] a, Object[] b, boolean subtract, Object[] out) {
    int n = Math.max(length(a), length(b));
    A[] left = resize(a, n), right = resize(b, n), sum = zeros(n);
    for (int i = 0; i < sum.length; i++) {
      add(i, left[i], right[i], subtract, sum[i]);
    }
    commit(sum, out);
  }

  @Override
  public void multiply(Object[] a, Object[] b, Object[] out, @Nullable Executor executor) {
    if (length(a) == 0 || length(b) == 0) {
      commit(zeros(0), out);
      return;
    }
    int n = lengthFor(length(a) + length(b) - 2);
    A[] product = zeros(n);
    for (int i = 0; i < product.length; i++) {
      Domain<A> domain = domains.get(i);
      try (Scratch scratch = Scratch.open()) {
        A padded = method(i, Method.sizeFor(n))
            .multiplyPadded(domain, scratch, rows(a)[i], 0, length(a), rows(b)[i]);
        domain.copy(padded, 0, product[i], 0, n);
      }
    }
    commit(product, out);
  }

  @Override
  public void multiplyAdd(Object[] a, Object[] b, boolean subtract, Object[] c, Object[] out) {
    Object[] product = zero();
    multiply(a, b, product, null);
    add(c, product, subtract, out);
  }

  @Override
  public void power(Object[] a, long exponent, Object[] out) {
    lengthFor(Math.max(0, length(a) - 1) * (double) exponent);
    Object[] result = fromLongs(new long[] {1});
    for (int bit = 63 - Long.numberOfLeadingZeros(exponent); bit >= 0; bit--) {
      multiply(result, result, result, null);
      if ((exponent >>> bit & 1) != 0) {
        multiply(result, a, result, null);
      }
    }
    commit(rows(result), out);
  }

  @Override
  public void shift(Object[] a, long k, boolean minusOne, Object[] out) {
    int n = length(a);
    A[] shifted = zeros(n == 0 ? 0 : lengthFor(n - 1 + (double) k));
    for (int i = 0; i < shifted.length; i++) {
      domains.get(i).copy(rows(a)[i], 0, shifted[i], length(shifted) - n, n);
    }
    add(shifted, minusOne ? a : zero(), true, out);
  }

  @Override
  public void automorphism(Object[] a, long g, Object[] out) {
    throw new AssertionError("only rings modulo x^N ± 1 have automorphisms");
  }
}
