package org.polyring.schemes;

import java.util.List;

/**
 * One member of a {@link Committee}, while keys are made. It gives each share once, since two
 * shares over the same masks would leak its secret. Not thread-safe.
 */
public interface Party extends AutoCloseable {
  /** This party's part of the secret, for {@link Scheme#decryptionShare}. Store it, or lose the data. */
  SecretKey secretKey();

  /** This party's share of the public key, the rotation keys, and half the relinearization key. */
  Share firstShare();

  /** This party's share of the rest of the relinearization key, given everyone's first share. */
  Share secondShare(List<Share> firstShares);

  /** Wipes this party's secrets, its {@link #secretKey} among them. */
  @Override
  void close();
}
