package org.polyring.schemes.internal.engine;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.TensorProduct;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Tensoring;

/** Works out a {@link Combination} on the processor, one polynomial of the result at a time. */
final class Sums {
  private final Chain chain;
  private final Tensoring tensoring;
  private final RowPool pool;
  private final Map<Integer, TensorProduct> scaledProducts = new ConcurrentHashMap<>();

  Sums(Chain chain, Tensoring tensoring, RowPool pool) {
    this.chain = chain;
    this.tensoring = tensoring;
    this.pool = pool;
  }

  List<NttPoly> apply(Combination sum) {
    Ring ring = chain.ring(sum.level());
    List<NttPoly> out = pool.take(ring, sum.size());
    List<Accumulator> parts = out.stream().map(Accumulator::new).toList();
    for (Combination.Product product : sum.products()) {
      List<NttPoly> a = product.a().read(ring), b = product.b().read(ring);
      if (tensoring.kind() == Tensoring.Kind.TIMES_T_OVER_Q) {
        addScaledProduct(a, b, sum.level(), parts);
      } else {
        addProduct(a, b, parts);
      }
    }
    if (tensoring.kind() == Tensoring.Kind.TIMES_T) {
      parts.forEach(part -> part.multiply(tensoring.t()));
    }
    for (Combination.Multiple multiple : sum.multiples()) {
      List<NttPoly> x = multiple.x().read(ring);
      for (int i = 0; i < x.size(); i++) {
        parts.get(i).add(multiple.factor().integer(), x.get(i));
      }
    }
    sum.constants().forEach(constant -> parts.get(0).add(constant.integer()));
    parts.forEach(Accumulator::finish);
    return out;
  }

  /** Both are polynomials in the secret, given by their coefficients. */
  private static void addProduct(List<NttPoly> a, List<NttPoly> b, List<Accumulator> parts) {
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        parts.get(i + j).add(a.get(i), b.get(j));
      }
    }
  }

  private void addScaledProduct(
      List<NttPoly> a, List<NttPoly> b, int level, List<Accumulator> parts) {
    TensorProduct plan = scaledProducts.computeIfAbsent(
        level,
        l -> TensorProduct.of(chain.ring(l), Ring.negacyclic(chain.degree(), tensoring.t())));
    int size = a.size() + b.size() - 1;
    boolean first = parts.get(0).isEmpty();
    List<NttPoly> product = first
        ? parts.stream().limit(size).map(part -> part.out).toList()
        : pool.take(chain.ring(level), size);
    plan.applyNtt(a, b, product);
    for (int i = 0; i < size; i++) {
      parts.get(i).add(BigInteger.ONE, product.get(i));
    }
    if (!first) {
      parts.forEach(Accumulator::finish);
      pool.give(product);
    }
  }

  /** A sum that grows in out. A first term with the factor 1 is not copied until it must be. */
  private static final class Accumulator {
    final NttPoly out;
    private @Nullable NttPoly sum;

    Accumulator(NttPoly out) {
      this.out = out;
    }

    boolean isEmpty() {
      return sum == null;
    }

    void add(NttPoly a, NttPoly b) {
      sum = sum == null ? a.multiply(b, out) : a.multiplyAdd(b, sum, out);
    }

    void add(BigInteger factor, NttPoly x) {
      if (factor.equals(Scalar.ONE.integer())) {
        sum = sum == null ? x : sum.add(x, out);
      } else if (factor.equals(Scalar.MINUS_ONE.integer())) {
        sum = sum == null ? x.negate(out) : sum.subtract(x, out);
      } else {
        sum = sum == null ? x.multiply(factor, out) : x.multiplyAdd(factor, sum, out);
      }
    }

    void add(BigInteger constant) {
      sum = (sum == null ? finish() : sum).add(constant, out);
    }

    void multiply(long factor) {
      if (sum != null) {
        sum = sum.multiply(factor, out);
      }
    }

    /** Makes out hold the sum so far. */
    @SuppressWarnings("ReferenceEquality") // The question is whose memory it is.
    NttPoly finish() {
      if (sum == null) {
        out.wipe();
      } else if (sum != out) {
        sum.copyTo(out);
      }
      sum = out;
      return out;
    }
  }
}
