package org.polyring.internal.engine;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Parallel;
import org.polyring.ntt.internal.Scratch;

/** A ring with a polynomial modulus: every row holds N coefficients, and is written in place. */
final class QuotientEngine<A> extends Engine<A> {
  final List<Limb<A>> limbs;

  QuotientEngine(Layout<A> layout, List<Limb<A>> limbs) {
    super(layout, limbs.stream().map(limb -> limb.domain).toList());
    this.limbs = limbs;
  }

  @Override
  public Engine<A> limbs(int from, int to) {
    return new QuotientEngine<>(layout, List.copyOf(limbs.subList(from, to)));
  }

  @Override
  public String describe(int i) {
    return limbs.get(i).describe();
  }

  @Override
  public String kernels(int i) {
    return limbs.get(i).method().kernels;
  }

  @Override
  A[] build(int length, ObjIntConsumer<A> fill) {
    A[] rows = layout.create().apply(limbs.size());
    for (int i = 0; i < rows.length; i++) {
      A row = domains.get(i).zeros(length);
      fill.accept(row, i);
      rows[i] = limbs.get(i).reduce(row);
    }
    return rows;
  }

  @Override
  A[] target(Object[] out, int length) {
    return rows(out);
  }

  @Override
  void commit(A[] target, Object[] out) {}

  @Override
  public void add(Object[] a, Object[] b, boolean subtract, Object[] out) {
    for (int i = 0; i < limbs.size(); i++) {
      add(i, rows(a)[i], rows(b)[i], subtract, rows(out)[i]);
    }
  }

  @Override
  public void multiply(Object[] a, Object[] b, Object[] out, @Nullable Executor executor) {
    if (executor != null) {
      Parallel.forEach(executor, limbs.size(), i -> multiply(i, a, b, rows(out)[i]));
      return;
    }
    for (int i = 0; i < limbs.size(); i++) {
      multiply(i, a, b, rows(out)[i]);
    }
  }

  private void multiply(int i, Object[] a, Object[] b, A out) {
    limbs.get(i).multiply(rows(a)[i], rows(b)[i], out);
  }

  @Override
  public void multiplyAdd(Object[] a, Object[] b, boolean subtract, Object[] c, Object[] out) {
    try (Scratch scratch = Scratch.open()) {
      A product = domains.get(0).temporary(scratch, length(a));
      for (int i = 0; i < limbs.size(); i++) {
        multiply(i, a, b, product);
        add(i, rows(c)[i], product, subtract, rows(out)[i]);
      }
    }
  }

  @Override
  public void power(Object[] a, long exponent, Object[] out) {
    for (int i = 0; i < limbs.size(); i++) {
      limbs.get(i).power(rows(a)[i], exponent, rows(out)[i]);
    }
  }

  @Override
  public void shift(Object[] a, long k, boolean minusOne, Object[] out) {
    try (Scratch scratch = Scratch.open()) {
      A shifted = domains.get(0).temporary(scratch, length(a));
      for (int i = 0; i < limbs.size(); i++) {
        limbs.get(i).shift(rows(a)[i], k, minusOne ? shifted : rows(out)[i]);
        if (minusOne) {
          add(i, shifted, rows(a)[i], true, rows(out)[i]);
        }
      }
    }
  }

  @Override
  public void automorphism(Object[] a, long g, Object[] out) {
    for (int i = 0; i < limbs.size(); i++) {
      limbs.get(i).automorphism(rows(a)[i], g, rows(out)[i]);
    }
  }
}
