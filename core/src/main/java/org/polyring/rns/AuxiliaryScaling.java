package org.polyring.rns;

import java.math.BigInteger;
import org.polyring.internal.Workers;
import org.polyring.internal.limb.Basis;

/**
 * Computes round(n*x/Q) in a ring where Q has no inverse, by way of an auxiliary basis that holds
 * the quotient as an integer. Only the quotient must fit there; x itself may wrap.
 */
final class AuxiliaryScaling {
  final Basis auxiliary;

  /** Gives the centred representative of x modulo Q its auxiliary rows. */
  final CenteredLift up;

  private final Division division;
  private final CenteredLift down;

  /** For integers x that are at most {@code bound} in magnitude. */
  AuxiliaryScaling(Basis from, BigInteger n, BigInteger bound, Basis to, Workers workers) {
    BigInteger q = from.modulus();
    BigInteger largestQuotient = n.multiply(bound).divide(q).add(BigInteger.ONE);
    this.auxiliary = Bases.auxiliary(from.degree(), largestQuotient.shiftLeft(1), q);
    this.up = CenteredLift.of(from, auxiliary, workers);
    this.division = new Division(from, auxiliary, n, BigInteger.ONE, workers);
    this.down = CenteredLift.of(auxiliary, to, workers);
  }

  /** Scales the integer with these rows, and overwrites the auxiliary ones on the way. */
  void scale(long[][] modQ, long[][] modAuxiliary, long[][] out) {
    division.apply(modQ, modAuxiliary, Form.COEFFICIENTS, modAuxiliary);
    down.apply(modAuxiliary, Form.COEFFICIENTS, out);
  }
}
