package org.polyring.schemes.internal.keys;

/**
 * The fingerprints under which keys and ciphertexts belong to some parameters.
 *
 * @param twin that of the same primes under the other default failure probability, which changes no key
 *     and no polynomial; or else the fingerprint again
 * @param formerSettings the builder's calls that undo the defaults which release 0.1.0 did not have
 */
public record Identity(long fingerprint, long twin, String formerSettings) {
  boolean accepts(long other) {
    return other == fingerprint || other == twin;
  }

  /** What to try when a stored object is refused. */
  String advice() {
    return "use the parameters that were stored with it"
        + (formerSettings.isEmpty()
            ? ""
            : ", or if release 0.1.0 wrote it under the same builder calls, add " + formerSettings
                + " to them");
  }
}
