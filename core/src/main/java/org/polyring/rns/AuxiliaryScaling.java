package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.Ring;

/**
 * Computes round(n*x/Q) in a ring where Q has no inverse, by way of an auxiliary basis that holds
 * the quotient as an integer. Only the quotient must fit there; x itself may wrap.
 */
final class AuxiliaryScaling {
  private final Ring auxiliary;
  private final CenteredLift up;
  private final Division division;
  private final CenteredLift down;

  /** For integers x that are at most {@code bound} in magnitude. */
  AuxiliaryScaling(Ring from, BigInteger n, BigInteger bound, Ring to) {
    BigInteger q = from.modulus();
    BigInteger largestQuotient = n.multiply(bound).divide(q).add(BigInteger.ONE);
    this.auxiliary = Bases.auxiliary(from.degree(), largestQuotient.shiftLeft(1), q);
    this.up = CenteredLift.of(from, auxiliary);
    this.division = new Division(from, auxiliary, n, BigInteger.ONE);
    this.down = CenteredLift.of(auxiliary, to);
  }

  Ring auxiliary() {
    return auxiliary;
  }

  /** Gives the centred representative of {@code modQ} its auxiliary rows. */
  void extend(long[][] modQ, long[][] modAuxiliary) {
    up.apply(modQ, modAuxiliary);
  }

  /** Scales the integer with these rows, and overwrites the auxiliary ones on the way. */
  void scale(long[][] modQ, long[][] modAuxiliary, long[][] out) {
    division.apply(modQ, modAuxiliary, modAuxiliary, /* ntt= */ false);
    down.apply(modAuxiliary, out);
  }
}
