package org.polyring.gpu.internal.scheme;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.polyring.gpu.internal.engine.Slice;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Combine;
import org.polyring.gpu.internal.vulkan.Span;
import org.polyring.schemes.internal.engine.Body;

/** A sum of any number of terms, in as few calls of {@link Combine} as take them. For one use. */
final class Sum {
  /** Brings a term to the device, for the part of a step that reads it. */
  interface Term {
    Parts in(Step step);
  }

  private record Multiple(BigInteger factor, Term x) {}

  private record Product(BigInteger factor, Term a, Term b) {}

  private final Basis basis;
  private final Deque<Multiple> multiples = new ArrayDeque<>();
  private final Deque<Product> products = new ArrayDeque<>();
  private BigInteger constant = BigInteger.ZERO;

  Sum(Basis basis) {
    this.basis = basis;
  }

  Sum plus(BigInteger factor, Term x) {
    multiples.add(new Multiple(factor, x));
    return this;
  }

  Sum plus(BigInteger factor, Body x) {
    return plus(factor, step -> step.operand(x));
  }

  Sum plusProduct(BigInteger factor, Term a, Term b) {
    products.add(new Product(factor, a, b));
    return this;
  }

  Sum plus(BigInteger c) {
    constant = constant.add(c);
    return this;
  }

  Parts into(Step outer, Parts out) {
    while (true) {
      try (Step step = outer.nested()) {
        turn(step, out);
      }
      if (multiples.isEmpty() && products.isEmpty()) {
        return out;
      }
      // The next turn goes on from this one's result.
      multiples.addFirst(new Multiple(BigInteger.ONE, step -> out));
      constant = BigInteger.ZERO;
    }
  }

  private void turn(Step step, Parts out) {
    Product product = products.poll();
    List<Span> rows = new ArrayList<>(List.of(out.rows()));
    var kernel = new Combine(out.size(), 0, 0);
    if (product != null) {
      Parts a = product.a.in(step), b = product.b.in(step);
      kernel = new Combine(out.size(), a.size(), b.size());
      rows.addAll(List.of(a.rows(), b.rows()));
    }
    List<Combine.Weight> weights = new ArrayList<>();
    while (weights.size() < Combine.TERMS && !multiples.isEmpty()) {
      Multiple multiple = multiples.remove();
      Parts x = multiple.x.in(step);
      weights.add(new Combine.Weight(multiple.factor, x.size()));
      rows.add(x.rows());
    }
    int passes = rows.size() * out.size();
    // A missing term has no polynomials, so any rows can stand for it.
    rows.addAll(Collections.nCopies(Combine.TERMS - weights.size(), out.rows()));
    var numbers = new Combine.Weights(
        basis, constant, product == null ? BigInteger.ZERO : product.factor, weights);
    Slice slice = step.on(1);
    slice.run(slice
        .pointwise(kernel, basis)
        .passes(passes)
        .array(step.card.tables.cached(numbers, numbers::table))
        .rows(rows.toArray(Span[]::new)));
  }
}
