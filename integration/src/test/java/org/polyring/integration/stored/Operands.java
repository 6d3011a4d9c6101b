package org.polyring.integration.stored;

import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;

/** The rings and the secrets of the samples of byte format 2. */
final class Operands {
  static final Ring RING = Ring.rns(8, 1073741441, 1073740609);
  static final Ring TORUS = Ring.negacyclic(8, 1L << 32);
  static final KeySwitch PLAN = KeySwitch.of(RING, Ring.rns(8, 1125899906826241L), 1);

  private Operands() {}

  static NttPoly oldSecret(Ring ring) {
    return ring.fromLongs(1, 1, 0, -1, 0, 1, -1, -1).toNtt();
  }

  static NttPoly secret(Ring ring) {
    return ring.fromLongs(0, -1, 1, 1, -1, 0, 0, 1).toNtt();
  }
}
