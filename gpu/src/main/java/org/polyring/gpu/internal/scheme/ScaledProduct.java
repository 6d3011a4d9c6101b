package org.polyring.gpu.internal.scheme;

import java.math.BigInteger;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Division;
import org.polyring.gpu.internal.engine.Input;
import org.polyring.gpu.internal.engine.Slice;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.vulkan.Span;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.internal.engine.Body;

/**
 * BFV's product at one level, as {@code TensorProduct} defines it: over the integers, times t/Q, and
 * rounded. It is exact, so its auxiliary basis B need not be the processor's.
 */
final class ScaledProduct {
  /** Narrow, and above 2^49. */
  private static final int AUXILIARY_BITS = 50;

  /** A result is at most 16 terms of N·(Q/2)^2, times t/Q. B holds twice that, with a bit to spare. */
  private static final int SPARE_BITS = 4;

  private final Basis q;
  private final Basis b;
  private final Basis qb;
  private final Division scaling;

  /** Takes the first limbs of an {@link #auxiliary} basis for this level or a higher one. */
  ScaledProduct(Basis q, Basis auxiliary, long t) {
    this.q = q;
    this.b = auxiliary.limbs(0, auxiliaryLimbs(q, t));
    this.qb = q.join(b);
    this.scaling = new Division(b, q, BigInteger.valueOf(t), BigInteger.ONE);
  }

  static Basis auxiliary(Basis q, long t) {
    long[] taken = q.primes().stream().mapToLong(Prime::q).toArray();
    long[] primes = NttPrimes.find(q.degree(), AUXILIARY_BITS, auxiliaryLimbs(q, t), 1, taken);
    return Basis.of(Ring.rns(q.degree(), primes));
  }

  private static int auxiliaryLimbs(Basis q, long t) {
    int bits = q.modulus().multiply(BigInteger.valueOf(t)).bitLength() + q.logDegree() + SPARE_BITS;
    return (bits - 1) / (AUXILIARY_BITS - 1) + 1;
  }

  Parts into(Step outer, Body left, Body right, Parts out) {
    try (Step step = outer.nested()) {
      Parts x = step.operand(left), y = left == right ? x : step.operand(right);
      Parts xInB = extended(step, x), yInB = left == right ? xInB : extended(step, y);
      Parts inQ = step.scratch(qb, out.size());
      var inB = new Parts(inQ.rows().skip(q.words()), out.size());
      new Sum(q).plusProduct(BigInteger.ONE, unused -> x, unused -> y).into(step, inQ);
      new Sum(b).plusProduct(BigInteger.ONE, unused -> xInB, unused -> yInB).into(step, inB);

      Slice all = step.on(out.size());
      Span scaled = step.scratch(b, out.size()).rows();
      all.inverse(qb, Input.of(inQ.rows()), inQ.rows());
      scaling.apply(all, inB.rows(), inQ.rows(), false, scaled);
      all.extend(b, scaled, false, q, BigInteger.ONE, true, out.rows());
      return out;
    }
  }

  private Parts extended(Step step, Parts x) {
    Parts out = step.scratch(b, x.size());
    step.on(x.size()).extend(q, x.rows(), true, b, BigInteger.ONE, true, out.rows());
    return out;
  }
}
