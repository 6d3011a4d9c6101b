package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;

/** The four roles of a function, from files to files. The schemes differ in what those hold. */
interface Roles {
  /** Where keygen writes. Anyone may see all but the secret key. */
  record KeyFiles(
      Path secretKey, Path evaluationKeys, @Nullable Path publicKey) {
    /** The secret comes last: a kill during the long work, or a failed renaming, cannot touch it. */
    void write(
        Outputs files,
        Outputs.Contents evaluation,
        Outputs.Contents open,
        Outputs.Contents secret) {
      files.write(evaluationKeys, evaluation);
      if (publicKey != null) {
        files.write(publicKey, open);
      }
      files.writePrivate(secretKey, secret);
    }
  }

  static Roles of(EncryptedFunction function) {
    return function.isTfhe() ? new TfheRoles(function.tfhe()) : new RlweRoles(function);
  }

  void makeKeys(KeyFiles names, Outputs files, Progress progress);

  Outputs.Contents encryptWithPublicKey(Path key, Object[] arguments);

  Outputs.Contents encryptWithSecretKey(Path key, Object[] arguments);

  Outputs.Contents evaluate(Path evaluationKeys, Path input, Object[] cleartexts);

  List<Object> decrypt(Path secretKey, Path input);
}
