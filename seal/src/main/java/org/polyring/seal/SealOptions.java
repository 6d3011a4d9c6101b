package org.polyring.seal;

import org.polyring.seal.internal.bytes.Compression;
import org.polyring.seal.internal.objects.Settings;
import org.polyring.seal.internal.objects.Settings.Security;

/** What a server accepts from SEAL's clients, and how it answers. Immutable: each method gives a copy. */
public final class SealOptions {
  /**
   * 128-bit security by the 2024 table, exact integers, a quarter of the heap for what one call reads,
   * and no compression of what is written, which every build of SEAL reads.
   */
  public static final SealOptions DEFAULT = new SealOptions(new Settings(
      Security.TABLE_2024, false, Runtime.getRuntime().maxMemory() / 4, Compression.NONE, false));

  final Settings settings;

  private SealOptions(Settings settings) {
    this.settings = settings;
  }

  /**
   * Accepts the few bits more that the 2018 Homomorphic Encryption Standard allows, and that SEAL's default
   * primes take. Parameters that need this report 0 as their {@code securityBits()}.
   */
  public SealOptions allow2018Table() {
    return with(Security.TABLE_2018);
  }

  /** Accepts parameters of any security: for tests and experiments. */
  public SealOptions allowInsecure() {
    return with(Security.NONE);
  }

  private SealOptions with(Security security) {
    return new SealOptions(new Settings(
        security,
        settings.modular(),
        settings.maxBytes(),
        settings.compression(),
        settings.shake()));
  }

  /**
   * In BFV and BGV, computes modulo the plain modulus, and ignores the ranges of inputs. Without this, values
   * are signed integers, and a step that could wrap is refused.
   */
  public SealOptions modular() {
    return new SealOptions(new Settings(
        settings.security(), true, settings.maxBytes(), settings.compression(), settings.shake()));
  }

  /** Limits the memory of what one call reads, once it is inflated and its seeds are expanded. */
  public SealOptions maxBytes(long bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("maxBytes is " + bytes + ", but must be positive");
    }
    return new SealOptions(new Settings(
        settings.security(), settings.modular(), bytes, settings.compression(), settings.shake()));
  }

  /** Compresses what is written with zlib. Reading takes any compression. */
  public SealOptions zlib() {
    return with(Compression.ZLIB);
  }

  /** Compresses what is written with zstd. */
  public SealOptions zstd() {
    return with(Compression.ZSTD);
  }

  private SealOptions with(Compression compression) {
    return new SealOptions(new Settings(
        settings.security(),
        settings.modular(),
        settings.maxBytes(),
        compression,
        settings.shake()));
  }

  /** Writes seeds that expand by SHAKE256, in place of BLAKE2Xb. Reading takes both. */
  public SealOptions shake256() {
    return new SealOptions(new Settings(
        settings.security(),
        settings.modular(),
        settings.maxBytes(),
        settings.compression(),
        true));
  }
}
