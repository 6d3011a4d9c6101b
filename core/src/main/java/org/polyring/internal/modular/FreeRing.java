package org.polyring.internal.modular;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.polyring.ntt.internal.Scratch;

/** Polynomials with no polynomial modulus. Out is no operand, and is long enough for the result. */
final class FreeRing<A> extends PolynomialRing<A> {
  /** The size of product that descriptions speak of. */
  private static final int TYPICAL_SIZE = 1024;

  private final Map<Integer, Method<A>> methods = new ConcurrentHashMap<>();

  FreeRing(Domain<A> domain) {
    super(domain);
  }

  private Method<A> method(int size) {
    return methods.computeIfAbsent(size, n -> domain.method(n, true));
  }

  @Override
  public String describe() {
    return "full product, as there is no polynomial modulus; at " + TYPICAL_SIZE + " terms by "
        + method(TYPICAL_SIZE).description;
  }

  @Override
  public String kernels() {
    return method(TYPICAL_SIZE).kernels.get();
  }

  @Override
  public A reduce(A a) {
    return a;
  }

  @Override
  public void multiply(A a, A b, A out) {
    int left = domain.length(a), right = domain.length(b), n = left + right - 1;
    if (left == 0 || right == 0) {
      domain.clear(out, 0, domain.length(out));
      return;
    }
    try (Scratch scratch = Scratch.open()) {
      domain.pad(
          method(Method.sizeFor(n)).multiplyPadded(domain, scratch, a, 0, left, b), 0, n, out);
    }
  }

  @Override
  public void shift(A a, long k, A out) {
    int n = domain.length(a), zeros = domain.length(out) - n;
    domain.clear(out, 0, zeros);
    domain.copy(a, 0, out, zeros, n);
  }
}
