package org.polyring.schemes.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.ntt.Modulus;

/** The terms of one polynomial of a sum. Once all are there, any thread may write any limb of it. */
final class Terms {
  private record Product(NttPoly a, NttPoly b) {}

  private record Multiple(BigInteger factor, NttPoly x) {}

  private final NttPoly out;
  private final long productFactor;
  private final List<Product> products = new ArrayList<>();
  private final List<Multiple> multiples = new ArrayList<>();
  private BigInteger constant = BigInteger.ZERO;

  /** The sum of the products is multiplied by a factor. Only the very first term may be out itself. */
  Terms(NttPoly out, long productFactor) {
    this.out = out;
    this.productFactor = productFactor;
  }

  void addProduct(NttPoly a, NttPoly b) {
    products.add(new Product(a, b));
  }

  void addMultiple(BigInteger factor, NttPoly x) {
    multiples.add(new Multiple(factor, x));
  }

  void addConstant(BigInteger term) {
    constant = constant.add(term);
  }

  void writeLimb(int j) {
    Modulus q = out.ring().limbModulus(j);
    long[] row = out.array(j);
    // A first term with the factor 1 is not copied until it must be.
    long[] sum = productsIn(j, q, row);
    for (Multiple term : multiples) {
      sum = plusMultiple(q, sum, residue(term.factor, q), term.x.array(j), row);
    }
    if (sum == null) {
      Arrays.fill(row, residue(constant, q));
    } else if (constant.signum() != 0) {
      plusConstant(q, sum, residue(constant, q), row);
    } else if (sum != row) {
      System.arraycopy(sum, 0, row, 0, row.length);
    }
  }

  private long @Nullable [] productsIn(int j, Modulus q, long[] row) {
    if (products.isEmpty()) {
      return null;
    }
    q.multiply(products.get(0).a.array(j), products.get(0).b.array(j), row);
    for (Product term : products.subList(1, products.size())) {
      q.multiplyAdd(term.a.array(j), term.b.array(j), row, row);
    }
    return productFactor == 1 ? row : q.multiply(row, productFactor, row);
  }

  private static long[] plusMultiple(
      Modulus q, long @Nullable [] sum, long factor, long[] x, long[] row) {
    if (factor == 1) {
      return sum == null ? x : q.add(sum, x, row);
    }
    if (factor == q.value() - 1) {
      return sum == null ? q.negate(x, row) : q.subtract(sum, x, row);
    }
    return sum == null ? q.multiply(x, factor, row) : q.multiplyAdd(x, factor, sum, row);
  }

  private static void plusConstant(Modulus q, long[] sum, long constant, long[] row) {
    for (int i = 0; i < row.length; i++) {
      row[i] = q.add(sum[i], constant);
    }
  }

  private static long residue(BigInteger x, Modulus q) {
    return x.mod(BigInteger.valueOf(q.value())).longValue();
  }
}
