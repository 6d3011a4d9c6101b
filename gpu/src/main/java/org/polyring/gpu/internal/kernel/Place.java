package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.U32;

/** One word of one limb of one polynomial. */
record Place(U32 polynomial, U32 limb, U32 position) {
  Place inPolynomial(U32 other) {
    return new Place(other, limb, position);
  }

  Place inLimb(U32 other) {
    return new Place(polynomial, other, position);
  }

  Place at(U32 other) {
    return new Place(polynomial, limb, other);
  }
}
