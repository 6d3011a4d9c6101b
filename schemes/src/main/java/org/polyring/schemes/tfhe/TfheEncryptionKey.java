package org.polyring.schemes.tfhe;

/** A key that encrypts: the secret one, or a public one. */
public sealed interface TfheEncryptionKey permits TfheSecretKey, TfhePublicKey {
  /** The parameters that it was made under. */
  TfheParameters parameters();

  /** The fingerprint of the secret key. */
  long fingerprint();
}
