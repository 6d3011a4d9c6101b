package org.polyring.schemes.internal.lookup;

/** What an accelerator unwraps to, for TFHE. */
public interface LookupEngines {
  /** The engine for a key. One set of evaluation keys always gives the same key object. */
  LookupEngine engine(LookupKey key);
}
