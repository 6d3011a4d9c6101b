package org.polyring.ir.internal.value;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import org.polyring.ir.internal.model.Cells;

/** Moves single integers into and out of residues, by Chinese remaindering. Immutable. */
public final class Basis {
  private final List<BigInteger> moduli;
  private final BigInteger product;
  private final List<BigInteger> idempotents;

  /** Takes pairwise coprime moduli. */
  public Basis(List<BigInteger> moduli) {
    this.moduli = moduli;
    this.product = moduli.stream().reduce(ONE, BigInteger::multiply);
    this.idempotents = moduli.stream()
        .map(q -> product.divide(q).multiply(product.divide(q).modInverse(q)))
        .toList();
  }

  public BigInteger product() {
    return product;
  }

  /** Returns the integer in [0, product) that has the residues of an element. */
  public BigInteger standard(Cells residues, int i) {
    BigInteger sum = BigInteger.ZERO;
    for (int limb = 0; limb < moduli.size(); limb++) {
      sum = sum.add(residues.integer(limb, i).multiply(idempotents.get(limb)));
    }
    return sum.mod(product);
  }

  /** Returns the representative nearest zero, and the negative one in a tie. */
  public BigInteger centered(Cells residues, int i) {
    return centered(standard(residues, i), product);
  }

  public static BigInteger centered(BigInteger residue, BigInteger modulus) {
    return residue.shiftLeft(1).compareTo(modulus) >= 0 ? residue.subtract(modulus) : residue;
  }

  /** Stores the residues of an integer. */
  public void spread(BigInteger value, Cells residues, int i) {
    for (int limb = 0; limb < moduli.size(); limb++) {
      residues.setInteger(limb, i, value.mod(moduli.get(limb)));
    }
  }
}
