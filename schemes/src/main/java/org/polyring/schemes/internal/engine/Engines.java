package org.polyring.schemes.internal.engine;

import org.polyring.schemes.internal.keys.KeySet;

/** Where BGV, BFV and CKKS compute: on the processor, or on an accelerator. */
public interface Engines {
  /** The engine for a set of keys. It refuses parameters that the device cannot hold. */
  Engine engine(Workspace workspace, KeySet keys);
}
