package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * Divides by the product D of a basis's last limbs, and drops them. The result is (x - r)/D, where r
 * is the multiple of t nearest to zero that makes the division exact; for t = 1, round(x/D).
 */
final class Division {
  private final Basis whole;
  private final Basis kept;
  private final Basis dropped;
  private final BigInteger inverseOfD;
  private final BigInteger before;
  private final BigInteger after;

  Division(Basis whole, int keptLimbs, BigInteger t) {
    this.whole = whole;
    this.kept = whole.limbs(0, keptLimbs);
    this.dropped = whole.limbs(keptLimbs, whole.limbs());
    this.inverseOfD = dropped.modulus().modInverse(kept.modulus());
    // r = t·[x/t], so the lift yields -r/D.
    this.before = t.modInverse(dropped.modulus());
    this.after = t.multiply(inverseOfD).negate();
  }

  void apply(Slice outer, Span x, boolean ntt, Span out) {
    try (Slice slice = outer.nested()) {
      Span tail = x.skip(kept.words());
      if (ntt) {
        slice.tables.transform(whole);
        tail = slice.inverse(dropped, tail, slice.scratch(dropped));
      }
      Span correction = slice.scratch(kept);
      slice.lift(dropped, before, tail, kept, after, correction);
      if (ntt) {
        slice.forward(kept, correction, correction);
      }
      slice.scaleAdd(kept, x, inverseOfD, correction, out);
    }
  }
}
