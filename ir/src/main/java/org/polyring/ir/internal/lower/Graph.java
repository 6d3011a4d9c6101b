package org.polyring.ir.internal.lower;

/**
 * A lowered function, which no pass changes.
 *
 * @param body it also lists the constants, even those that only a region uses
 * @param size every node's number is below it
 */
record Graph(Scope body, int size) {
  static final int CONSTANT_DEPTH = 0;
  static final int BODY_DEPTH = 1;
}
