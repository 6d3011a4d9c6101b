package org.polyring.rns;

/** What the rows of a plan's operands hold. */
enum Form {
  COEFFICIENTS,
  EVALUATIONS
}
