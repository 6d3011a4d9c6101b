package org.polyring.schemes.internal.plain;

import org.polyring.schemes.internal.rules.Slots;

/** Makes the plaintexts that confine a number to some of the slots. */
public interface Masks {
  /** c in the used slots, and zero in the others. */
  Plain of(Number c, Slots slots);
}
