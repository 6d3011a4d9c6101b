package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.List;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Lift;
import org.polyring.gpu.internal.kernel.MixedRadix;
import org.polyring.gpu.internal.kernel.Sink;
import org.polyring.gpu.internal.vulkan.Span;

/**
 * Divides y = k·x by the product D of some of its limbs, and drops them. The result is (y - r)/D, where r
 * is the multiple of t nearest to zero that makes the division exact; for t = 1, round(y/D).
 */
public final class Division {
  private final Basis kept;

  /** k/D. */
  private final BigInteger factor;

  /** r = t·[y/t], so this yields -r/D. */
  private final Lift correction;

  public Division(Basis kept, Basis dropped, BigInteger k, BigInteger t) {
    BigInteger d = dropped.modulus(), inverse = d.modInverse(kept.modulus());
    this.kept = kept;
    this.factor = k.multiply(inverse);
    this.correction = new Lift(
        new MixedRadix(dropped, dropped.limbs(), k.multiply(t.modInverse(d))),
        0,
        List.of(kept),
        t.multiply(inverse).negate());
  }

  static Division ofLastLimbs(Basis whole, int keptLimbs, BigInteger t) {
    return new Division(
        whole.limbs(0, keptLimbs), whole.limbs(keptLimbs, whole.limbs()), BigInteger.ONE, t);
  }

  /** For an x whose dropped limbs follow those that it keeps. The result must lie apart from x. */
  public void apply(Slice slice, Span x, boolean ntt, Span out) {
    apply(slice, x, x.skip(kept.words()), ntt, out);
  }

  /** The same, given both parts of x. */
  public void apply(Slice outer, Span keptRows, Span droppedRows, boolean ntt, Span out) {
    try (Slice slice = outer.nested()) {
      Span digits = slice.digits(correction.digits(), droppedRows, ntt);
      var quotient =
          new Output(Sink.QUOTIENT, out, call -> call.array(slice.tables.scalar(kept, factor))
              .rows(keptRows));
      slice.deliver(kept, slice.lifted(correction, digits), ntt, quotient);
    }
  }
}
