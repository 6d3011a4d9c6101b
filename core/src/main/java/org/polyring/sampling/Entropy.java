package org.polyring.sampling;

import java.security.DrbgParameters;
import java.security.DrbgParameters.Capability;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import org.polyring.internal.Lazy;

/** Secret seeds of 256 bits. The JVM's default generator may have only 128 bits of strength. */
final class Entropy {
  private static final int STRENGTH = 256;
  private static final Lazy<SecureRandom> STRONG = new Lazy<>(Entropy::strongGenerator);

  private Entropy() {}

  /** The default generator joins in, since it may be the user's choice, or ask the system afresh. */
  static void fill(byte[] seed) {
    byte[] more = new byte[seed.length];
    STRONG.get().nextBytes(seed);
    new SecureRandom().nextBytes(more);
    for (int i = 0; i < seed.length; i++) {
      seed[i] ^= more[i];
    }
    Arrays.fill(more, (byte) 0);
  }

  /** A DRBG of that strength. A JVM that offers none, as in FIPS mode, has its own generator. */
  static SecureRandom strongGenerator() {
    try {
      return SecureRandom.getInstance(
          "DRBG", DrbgParameters.instantiation(STRENGTH, Capability.NONE, null));
    } catch (NoSuchAlgorithmException none) {
      return requireNotWeaker(new SecureRandom());
    }
  }

  static SecureRandom requireNotWeaker(SecureRandom generator) {
    if (generator.getParameters() instanceof DrbgParameters.Instantiation drbg
        && drbg.getStrength() < STRENGTH) {
      throw new IllegalStateException(
          "this JVM's random generator has %d bits of strength, and keys need %d; set the security property securerandom.drbg.config to Hash_DRBG,SHA-256"
              .formatted(drbg.getStrength(), STRENGTH));
    }
    return generator;
  }
}
