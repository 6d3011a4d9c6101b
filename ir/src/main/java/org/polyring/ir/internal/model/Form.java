package org.polyring.ir.internal.model;

/** Whether the entries of a polynomial are coefficients or evaluations. */
public enum Form {
  COEFF,
  EVAL
}
