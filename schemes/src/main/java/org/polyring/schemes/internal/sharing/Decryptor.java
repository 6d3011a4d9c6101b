package org.polyring.schemes.internal.sharing;

import org.polyring.NttPoly;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.keys.RlweSecretKey;

/** One party's secret, as it serves in a decryption with certain others. */
interface Decryptor {
  long party();

  Roster present();

  /**
   * This party's term of mask·s, for the joint secret s. The caller hides it under noise.
   *
   * @param occasion a hash of the mask, the parties present and the recipient
   */
  NttPoly term(NttPoly mask, byte[] occasion);

  /** Randomness that only this party knows, and that the input fixes. */
  Sampler sampler(byte[] input);

  /** A party who decrypts with all the others. */
  record WithEveryone(RlweSecretKey key) implements Decryptor {
    @Override
    public long party() {
      return key.fingerprint();
    }

    @Override
    public Roster present() {
      return Roster.EVERYONE;
    }

    @Override
    public NttPoly term(NttPoly mask, byte[] occasion) {
      return key.secret.in(mask.ring(), mask::multiply);
    }

    @Override
    public Sampler sampler(byte[] input) {
      try (Prf prf = Prf.of(key.secret)) {
        return prf.sampler(Prf.Use.NOISE, input);
      }
    }
  }

  /** A party who decrypts with those present. */
  record WithThreshold(RlweThresholdKey key, Roster present) implements Decryptor {
    @Override
    public long party() {
      return key.party();
    }

    @Override
    public NttPoly term(NttPoly mask, byte[] occasion) {
      return key.term(mask, present, occasion);
    }

    @Override
    public Sampler sampler(byte[] input) {
      return key.sampler(input);
    }
  }
}
