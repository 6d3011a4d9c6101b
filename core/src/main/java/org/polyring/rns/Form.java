package org.polyring.rns;

import org.polyring.Poly;
import org.polyring.RingElement;

/** What the rows of a plan's operands hold. */
enum Form {
  COEFFICIENTS,
  EVALUATIONS;

  static Form of(RingElement x) {
    return x instanceof Poly ? COEFFICIENTS : EVALUATIONS;
  }
}
