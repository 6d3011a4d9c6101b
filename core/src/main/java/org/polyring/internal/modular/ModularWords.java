package org.polyring.internal.modular;

import java.math.BigInteger;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.elementwise.Elementwise;

/** Words modulo q below 2^63, on the kernels. */
final class ModularWords extends WordDomain {
  private final Reducer m;
  private final Elementwise arrays;

  ModularWords(BigInteger q) {
    super(q);
    m = new Reducer(q.longValueExact());
    arrays = new Elementwise(m);
  }

  @Override
  long reduce(long signed) {
    return m.reduce(signed);
  }

  @Override
  long narrow(BigInteger value) {
    return m.reduce(value);
  }

  @Override
  public void negate(long[] a, int from, int to) {
    arrays.negate(a, a, from, to);
  }

  @Override
  void center(long[] a, long[] out) {
    arrays.center(a, out, a.length);
  }

  @Override
  Recombination recombination(MixedRadix radix) {
    return radix.centered(Modulus.of(m.q))::apply;
  }

  @Override
  public void load(long[] values, long[] out) {
    arrays.reduce(values, out, values.length);
  }

  @Override
  public void add(long[] a, long[] b, long[] out, int n) {
    arrays.add(a, b, out, n);
  }

  @Override
  public void subtract(long[] a, long[] b, long[] out, int n) {
    arrays.subtract(a, b, out, n);
  }

  @Override
  public void scale(long[] a, long[] factor, long[] out, int n) {
    arrays.scale(a, factor[0], out, n);
  }

  @Override
  public void scaleAdd(long[] a, long[] factor, long[] c, long[] out, int n) {
    arrays.scaleAdd(a, factor[0], c, out, n);
  }

  @Override
  public void addScaled(long[] a, int from, long[] factors, int i, long[] out, int to, int n) {
    long factor = factors[i];
    for (int j = 0; j < n; j++) {
      out[to + j] = m.add(out[to + j], m.multiply(a[from + j], factor));
    }
  }
}
