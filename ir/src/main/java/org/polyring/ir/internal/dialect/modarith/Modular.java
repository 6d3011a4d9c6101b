package org.polyring.ir.internal.dialect.modarith;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Types;
import org.polyring.ntt.Modulus;

/**
 * Arithmetic on scalars and tensors of one modular or RNS type. Limbs of word size use the array
 * kernels. All but {@link #reduce} take reduced operands. Immutable.
 */
final class Modular {
  private interface ArrayKernel {
    void apply(Modulus q, long[] a, long[] b, long[] out);
  }

  private final List<BigInteger> moduli;
  private final List<Modulus> words;

  Modular(CoefficientType type) {
    moduli = Types.moduli(type);
    boolean inWords = Types.width(type) <= Long.SIZE && !moduli.contains(BigInteger.ONE);
    words = inWords ? moduli.stream().map(q -> Modulus.of(q.longValue())).toList() : List.of();
  }

  /** Reads the stored bits as signed, and returns residues in [0, q). */
  Cells reduce(Cells a) {
    return zip(a, a, (q, x, unused, out) -> q.reduce(x, out), (x, unused) -> x);
  }

  Cells add(Cells a, Cells b) {
    return zip(a, b, Modulus::add, BigInteger::add);
  }

  Cells subtract(Cells a, Cells b) {
    return zip(a, b, Modulus::subtract, BigInteger::subtract);
  }

  Cells multiply(Cells a, Cells b) {
    return zip(a, b, Modulus::multiply, BigInteger::multiply);
  }

  Cells multiplyAdd(Cells a, Cells b, Cells addend) {
    if (words.isEmpty()) {
      return add(multiply(a, b), addend);
    }
    Cells out = Cells.zeros(a.element(), a.size());
    for (int limb = 0; limb < words.size(); limb++) {
      words
          .get(limb)
          .multiplyAdd(a.words(limb), b.words(limb), addend.words(limb), out.words(limb));
    }
    return out;
  }

  private Cells zip(Cells a, Cells b, ArrayKernel kernel, BinaryOperator<BigInteger> exact) {
    Cells out = Cells.zeros(a.element(), a.size());
    for (int limb = 0; limb < moduli.size(); limb++) {
      if (words.isEmpty()) {
        for (int i = 0; i < a.size(); i++) {
          BigInteger value = exact.apply(a.signed(limb, i), b.signed(limb, i));
          out.setInteger(limb, i, value.mod(moduli.get(limb)));
        }
      } else {
        kernel.apply(words.get(limb), a.words(limb), b.words(limb), out.words(limb));
      }
    }
    return out;
  }
}
