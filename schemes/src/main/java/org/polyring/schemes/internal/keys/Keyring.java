package org.polyring.schemes.internal.keys;

import org.polyring.schemes.KeyRequest;

/** What a step asks of the evaluation keys before it runs. A dry run only takes note. */
public interface Keyring {
  /** The fingerprint of the secret key. */
  long fingerprint();

  /** A step that has a key for the level, and equals this one modulo a period; or else this one. */
  int keyedStep(int step, int period, int level);

  /** The steps that add up to a rotation. That is the step alone, unless SEAL's keys make it up. */
  default int[] route(int step, int level) {
    return new int[] {step};
  }

  /** Throws unless the key of a Galois element serves a level. The request is one that gives it. */
  void require(int g, int level, KeyRequest request);

  /** Throws unless the keys of a bootstrap are here, and its working memory fits beside them. */
  void requireBootstrapping(long workingBytes);
}
