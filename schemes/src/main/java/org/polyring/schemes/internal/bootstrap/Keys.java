package org.polyring.schemes.internal.bootstrap;

import org.polyring.rns.SwitchingKey;

/** Where a bootstrap finds its keys. */
public interface Keys {
  SwitchingKey relinearization(int limbs);

  SwitchingKey galois(int element, int limbs);

  /** The key from the dense secret to the sparse one, at the lowest modulus. */
  SwitchingKey toSparse();

  /** The key back to the dense secret, at the highest. */
  SwitchingKey toDense();
}
