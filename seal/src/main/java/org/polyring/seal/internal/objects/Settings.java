package org.polyring.seal.internal.objects;

import org.polyring.seal.internal.bytes.Compression;

/**
 * What the server has chosen.
 *
 * @param modular whether integers are residues, which may wrap
 * @param maxBytes the memory that what one call reads may take
 * @param shake whether the seeds that are written expand by SHAKE256, and not by BLAKE2Xb
 */
public record Settings(
    Security security, boolean modular, long maxBytes, Compression compression, boolean shake) {
  /** The table that parameters must meet. */
  public enum Security {
    TABLE_2024,
    TABLE_2018,
    NONE
  }
}
