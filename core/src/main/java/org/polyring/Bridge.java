package org.polyring;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Internals;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;

/** Lends this package's hidden members to the module's other packages. */
final class Bridge implements Internals.Access {
  @Override
  public long[][] limbs(Poly poly) {
    poly.ring().requireWords();
    return (long[][]) poly.rows;
  }

  @Override
  public long[][] limbs(NttPoly poly) {
    return poly.rows;
  }

  @Override
  public long[][] rows(Digits digits) {
    return digits.rows;
  }

  @Override
  public Digits digits(Ring ring, long count, long bound) {
    return new Digits(ring, count, bound);
  }

  @Override
  public boolean hasWords(Ring ring) {
    return ring.hasWords();
  }

  @Override
  public Modulus modulus(Ring ring, int limb) {
    return ring.modulus(limb);
  }

  @Override
  public NttPlan plan(Ring ring, int limb) {
    return ring.ntt().plan(limb);
  }

  @Override
  public @Nullable Executor executor(Ring ring) {
    return ring.executor;
  }

  @Override
  public void requireRing(Ring expected, Ring actual, String what) {
    expected.require(actual, what);
  }
}
