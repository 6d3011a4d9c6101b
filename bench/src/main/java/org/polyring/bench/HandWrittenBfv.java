package org.polyring.bench;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.rns.BasisExtension;

/**
 * The steps of {@code @multiply_relinearize} in the BFV example, on the API. It writes into buffers
 * and slices by views, and allocates no polynomial but its two results.
 */
final class HandWrittenBfv {
  private static final long T = 65_537;
  private static final long[] Q = {68718428161L, 68714954753L, 68713512961L};
  private static final long[] P = {1125899904679937L, 1125899903827969L, 1125899903500289L};

  private final BasisExtension qToQp;
  private final BasisExtension qToP;
  private final BasisExtension pToQ;
  private final BasisExtension specialToQ;
  private final List<BasisExtension> digitToQs;
  private final BigInteger inverseQ;
  private final BigInteger inverseSpecial;

  private final Poly inQ;
  private final Poly inP;
  private final Poly inQp;
  private final Poly inQs;
  private final NttPoly product;
  private final NttPoly keyPart;
  private final NttPoly sum;
  private final List<NttPoly> factors;
  private final List<NttPoly> digits;
  private final List<Poly> scaled;

  HandWrittenBfv(int degree) {
    Ring qp = Ring.rns(degree, Q[0], Q[1], Q[2], P[0], P[1], P[2]);
    Ring qs = qp.limbs(0, 4);
    Ring p = qp.limbs(3, 6);
    Ring q = qp.limbs(0, 3);
    qToQp = BasisExtension.of(q, qp);
    qToP = BasisExtension.of(q, p);
    pToQ = BasisExtension.of(p, q);
    specialToQ = BasisExtension.of(qs.limbs(3, 4), q);
    digitToQs = IntStream.range(0, 3)
        .mapToObj(j -> BasisExtension.of(q.limbs(j, j + 1), qs))
        .toList();
    inverseQ = q.modulus().modInverse(p.modulus());
    inverseSpecial = BigInteger.valueOf(P[0]).modInverse(q.modulus());
    inQ = q.zero();
    inP = p.zero();
    inQp = qp.zero();
    inQs = qs.zero();
    product = qp.zeroNtt();
    keyPart = qs.zeroNtt();
    sum = qs.zeroNtt();
    factors = several(4, qp::zeroNtt);
    digits = several(3, qs::zeroNtt);
    scaled = several(3, q::zero);
  }

  private static <V> List<V> several(int count, Supplier<V> zero) {
    return Stream.generate(zero).limit(count).toList();
  }

  /** Takes the key's rows one after another, in coefficient form as the program does. */
  List<Poly> multiplyRelinearize(List<Poly> x, List<Poly> y, List<Poly> key) {
    NttPoly a0 = qToQp.apply(x.get(0), inQp).toNtt(factors.get(0));
    NttPoly a1 = qToQp.apply(x.get(1), inQp).toNtt(factors.get(1));
    NttPoly b0 = qToQp.apply(y.get(0), inQp).toNtt(factors.get(2));
    NttPoly b1 = qToQp.apply(y.get(1), inQp).toNtt(factors.get(3));
    scaleDown(a0.multiply(b0, product), scaled.get(0));
    scaleDown(a0.multiplyAdd(b1, a1.multiply(b0, product), product), scaled.get(1));
    scaleDown(a1.multiply(b1, product), scaled.get(2));
    for (int j = 0; j < 3; j++) {
      digitToQs.get(j).apply(scaled.get(2).limbs(j, j + 1), inQs).toNtt(digits.get(j));
    }
    return List.of(switchKey(key, 0).add(scaled.get(0)), switchKey(key, 1).add(scaled.get(1)));
  }

  private void scaleDown(NttPoly x, Poly out) {
    x.toCoefficients(inQp).multiply(T, inQp);
    inQp.limbs(3, 6).subtract(qToP.apply(inQp.limbs(0, 3), inP), inP);
    pToQ.apply(inP.multiply(inverseQ, inP), out);
  }

  private Poly switchKey(List<Poly> key, int column) {
    digits.get(0).multiply(key.get(column).toNtt(keyPart), sum);
    for (int j = 1; j < 3; j++) {
      digits.get(j).multiplyAdd(key.get(2 * j + column).toNtt(keyPart), sum, sum);
    }
    sum.toCoefficients(inQs);
    inQs.limbs(0, 3).subtract(specialToQ.apply(inQs.limbs(3, 4), inQ), inQ);
    return inQ.multiply(inverseSpecial, inQ);
  }
}
