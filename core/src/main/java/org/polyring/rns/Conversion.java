package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingElement;
import org.polyring.internal.plan.Operands;
import org.polyring.ntt.internal.Scratch;

/** A plan that takes a value of one ring to a value of another. */
class Conversion {
  /** Writes the result for x into out. Both are in the right rings, and in one form. */
  interface Method extends BiConsumer<RingElement, RingElement> {}

  /** A method for words. */
  interface OnRows {
    void apply(long[][] x, Form form, long[][] out);
  }

  final Ring from;
  final Ring to;
  private final Method method;

  Conversion(Ring from, Ring to, Method method) {
    this.from = from;
    this.to = to;
    this.method = method;
  }

  static Method onRows(OnRows rows) {
    return (x, out) -> {
      try (Scratch scratch = Scratch.open()) {
        long[][] result = Operands.rows(out, out.ring(), "out", scratch);
        rows.apply(Operands.rows(x, x.ring(), "x", scratch), Form.of(x), result);
      }
    };
  }

  /** A map of centred coefficients, where a modulus is too wide for words, and so for an NTT form. */
  static Method onIntegers(UnaryOperator<BigInteger> map) {
    return (x, out) -> {
      BigInteger[] values = ((Poly) x).toCenteredBigIntegers();
      Arrays.setAll(values, j -> map.apply(values[j]));
      out.ring().fromBigIntegers(values).copyTo((Poly) out);
    };
  }

  /** The ring of the results. */
  public Ring outputRing() {
    return to;
  }

  /** Returns the result for {@code x}, in the output ring. */
  public Poly apply(Poly x) {
    return apply(x, to.zero());
  }

  /** Writes the result for {@code x} into {@code out} and returns that. */
  public Poly apply(Poly x, Poly out) {
    return convert(x, out);
  }

  final <T extends RingElement> T convert(T x, T out) {
    from.require(x.ring(), "x");
    to.require(out.ring(), "out");
    method.accept(x, out);
    return out;
  }
}
