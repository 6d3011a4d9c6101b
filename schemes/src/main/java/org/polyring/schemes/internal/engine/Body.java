package org.polyring.schemes.internal.engine;

import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Ring;

/** The polynomials of a ciphertext, wherever an engine keeps them. No operation writes its operands. */
public interface Body {
  /** The polynomials on the host, in a ring with some of their primes. They are only to be read. */
  List<NttPoly> read(Ring ring);

  /** The same, for a user who may keep them and write to them. */
  List<NttPoly> lend(Ring ring);
}
