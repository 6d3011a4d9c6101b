package org.polyring.gpu.internal.vulkan;

/** What a region holds. That decides where it lies, and whether it is wiped. */
public enum Purpose {
  /** Ciphertexts and evaluation keys, which are public and never wiped. */
  CIPHERTEXTS,
  /** Anything else of a user's. */
  SECRETS,
  /** Constants, among them users' scalars. They last, so they lie apart, where they keep no large block from being freed. */
  TABLES;

  boolean isWiped() {
    return this != CIPHERTEXTS;
  }
}
