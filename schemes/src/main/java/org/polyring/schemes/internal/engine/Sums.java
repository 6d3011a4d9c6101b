package org.polyring.schemes.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.internal.Workers;
import org.polyring.rns.TensorProduct;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.rules.Tensoring;

/**
 * Works out a {@link Combination} on the processor. It goes limb by limb, so that each operand comes from
 * memory once, and the running sums stay in the cache.
 */
final class Sums {
  private final Chain chain;
  private final Tensoring tensoring;
  private final RowPool pool;
  private final Lazy<Workers> workers;
  private final Map<Integer, TensorProduct> scaledProducts = new ConcurrentHashMap<>();

  Sums(Chain chain, Tensoring tensoring, RowPool pool) {
    this.chain = chain;
    this.tensoring = tensoring;
    this.pool = pool;
    workers = new Lazy<>(() -> chain.ring(0).executor().map(Workers::with).orElse(Workers.CALLER));
  }

  List<NttPoly> apply(Combination sum) {
    Ring ring = chain.ring(sum.level());
    List<NttPoly> out = pool.take(ring, sum.size()), borrowed = new ArrayList<>();
    long factor = tensoring.kind() == Tensoring.Kind.TIMES_T ? tensoring.t() : 1;
    List<Terms> parts = out.stream().map(part -> new Terms(part, factor)).toList();
    for (int k = 0; k < sum.products().size(); k++) {
      Combination.Product product = sum.products().get(k);
      List<NttPoly> a = product.a().read(ring), b = product.b().read(ring);
      if (tensoring.kind() == Tensoring.Kind.TIMES_T_OVER_Q) {
        int size = a.size() + b.size() - 1;
        List<NttPoly> scaled = k == 0 ? out.subList(0, size) : pool.take(ring, size);
        addMultiple(BigInteger.ONE, scaledProduct(sum.level()).applyNtt(a, b, scaled), parts);
        borrowed.addAll(k == 0 ? List.of() : scaled);
      } else {
        addProduct(a, b, parts);
      }
    }
    for (Combination.Multiple multiple : sum.multiples()) {
      addMultiple(multiple.factor().integer(), multiple.x().read(ring), parts);
    }
    sum.constants().forEach(constant -> parts.get(0).addConstant(constant.integer()));
    workers.get().forEach(ring.limbCount(), j -> parts.forEach(part -> part.writeLimb(j)));
    pool.give(borrowed);
    return out;
  }

  /** Both are polynomials in the secret, given by their coefficients. */
  private static void addProduct(List<NttPoly> a, List<NttPoly> b, List<Terms> parts) {
    for (int i = 0; i < a.size(); i++) {
      for (int j = 0; j < b.size(); j++) {
        parts.get(i + j).addProduct(a.get(i), b.get(j));
      }
    }
  }

  private static void addMultiple(BigInteger factor, List<NttPoly> x, List<Terms> parts) {
    for (int i = 0; i < x.size(); i++) {
      parts.get(i).addMultiple(factor, x.get(i));
    }
  }

  private TensorProduct scaledProduct(int level) {
    return scaledProducts.computeIfAbsent(
        level,
        l -> TensorProduct.of(chain.ring(l), Ring.negacyclic(chain.degree(), tensoring.t())));
  }
}
