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

/**
 * The door of a plan that takes a value of one ring to a value of another, in the same form.
 *
 * @param method checks x and out, and writes the result
 */
record Conversion(Ring from, Ring to, BiConsumer<RingElement, RingElement> method) {
  /** The work of a plan for words. */
  interface OnRows {
    void apply(long[][] x, Form form, long[][] out);
  }

  static Conversion onRows(Ring from, Ring to, OnRows work) {
    return new Conversion(from, to, (x, out) -> {
      try (Scratch scratch = Scratch.open()) {
        long[][] rows = Operands.rows(x, from, "x", scratch);
        work.apply(rows, Form.of(x), Operands.rows(out, to, "out", scratch));
      }
    });
  }

  /** A map of centred coefficients, where a modulus is too wide for words, and so for an NTT form. */
  static Conversion onIntegers(Ring from, Ring to, UnaryOperator<BigInteger> map) {
    return new Conversion(from, to, (x, out) -> {
      from.require(x.ring(), "x");
      to.require(out.ring(), "out");
      BigInteger[] values = ((Poly) x).toCenteredBigIntegers();
      Arrays.setAll(values, j -> map.apply(values[j]));
      to.fromBigIntegers(values).copyTo((Poly) out);
    });
  }

  <T extends RingElement> T apply(T x, T out) {
    method.accept(x, out);
    return out;
  }
}
