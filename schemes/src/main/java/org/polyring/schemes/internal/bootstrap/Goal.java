package org.polyring.schemes.internal.bootstrap;

import org.polyring.schemes.internal.Bits;

/**
 * What a bootstrap is asked to do.
 *
 * @param modulus the lowest modulus, which is raised
 * @param inputScale the scale there
 * @param range the largest real or imaginary part of a slot
 * @param probability the chance of failure that is allowed
 * @param enoughBits a precision, relative to the range, past which no modulus is spent
 */
record Goal(
    int degree,
    int slots,
    double modulus,
    double inputScale,
    double outputScale,
    double range,
    double probability,
    double enoughBits) {
  /** How often the slots repeat among the N/2 that the ring has. */
  int copies() {
    return degree / 2 / slots;
  }

  /** How much larger the error of a slot is than that of a coefficient. */
  double sumBits() {
    return Bits.of(slots) / 2;
  }

  /** The deviation that a rescale adds to the real part of one of so many slots, at scale 1. */
  double noiseBits(int slotCount) {
    return Bits.of(slotCount * (1 + 2.0 * degree / 3) / 12) / 2;
  }
}
