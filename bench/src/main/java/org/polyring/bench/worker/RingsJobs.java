package org.polyring.bench.worker;

import cc.redberry.rings.Rings;
import cc.redberry.rings.bigint.BigInteger;
import cc.redberry.rings.poly.univar.IUnivariatePolynomial;
import cc.redberry.rings.poly.univar.UnivariatePolynomial;
import cc.redberry.rings.poly.univar.UnivariatePolynomialZp64;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The product in Rings: the full product, then one fold, which beats its general division. */
final class RingsJobs {
  /** Its jar records no version. Keep this in step with the pom. */
  static final String NAME = "Rings 2.5.8";

  private static final int MAX_WORD_BITS = 62;

  private RingsJobs() {}

  static Job load(Problem problem) {
    var q = new BigInteger(problem.moduli().get(0));
    if (q.bitLength() <= MAX_WORD_BITS) {
      return product(
          problem.degree(),
          UnivariatePolynomialZp64.create(q.longValueExact(), Problem.words(problem.a())),
          UnivariatePolynomialZp64.create(q.longValueExact(), Problem.words(problem.b())),
          UnivariatePolynomialZp64::get);
    }
    return product(
        problem.degree(), wide(q, problem.a()), wide(q, problem.b()), UnivariatePolynomial::get);
  }

  private static UnivariatePolynomial<BigInteger> wide(
      BigInteger q, List<java.math.BigInteger> values) {
    return UnivariatePolynomial.create(
        Rings.Zp(q), values.stream().map(BigInteger::new).toArray(BigInteger[]::new));
  }

  private static <P extends IUnivariatePolynomial<P>> Job product(
      int degree, P a, P b, BiFunction<P, Integer, ?> coefficient) {
    return Job.of(
        () -> {
          P full = a.clone().multiply(b);
          P high = full.clone().shiftLeft(degree);
          return full.truncate(degree - 1).subtract(high);
        },
        out -> IntStream.range(0, degree).mapToObj(i -> coefficient.apply(out, i)));
  }
}
