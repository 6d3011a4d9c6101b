package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import org.polyring.ir.CiphertextFiles;
import org.polyring.ir.EncryptedFunction;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.SecretKey;

/** The roles in BGV, BFV and CKKS. */
record RlweRoles(EncryptedFunction function) implements Roles {
  @Override
  public void makeKeys(KeyFiles names, Outputs files, Progress progress) {
    try (SecretKey key = function.newSecretKey()) {
      EvaluationKeys keys = key.evaluationKeys(function.keyRequest(), progress::keysMade);
      names.write(files, keys::writeTo, out -> key.publicKey().writeTo(out), key::writeTo);
    }
  }

  @Override
  public Outputs.Contents encryptWithPublicKey(Path key, Object[] arguments) {
    return inputs(function.encrypt(Inputs.read(key, function.scheme()::readPublicKey), arguments));
  }

  @Override
  public Outputs.Contents encryptWithSecretKey(Path key, Object[] arguments) {
    try (SecretKey secret = Inputs.read(key, function.scheme()::readSecretKey)) {
      return inputs(function.encrypt(secret, arguments));
    }
  }

  private Outputs.Contents inputs(List<Ciphertext> ciphertexts) {
    return out -> function.files().writeInputs(ciphertexts, out);
  }

  @Override
  public Outputs.Contents evaluate(Path evaluationKeys, Path input, Object[] cleartexts) {
    CiphertextFiles files = function.files();
    List<Ciphertext> inputs = Inputs.read(input, files::readInputs);
    EvaluationKeys keys = Inputs.read(evaluationKeys, function.scheme()::readEvaluationKeys);
    List<Ciphertext> results = function.evaluator(keys).evaluate(inputs, cleartexts);
    return out -> files.writeResults(results, out);
  }

  @Override
  public List<Object> decrypt(Path secretKey, Path input) {
    List<Ciphertext> results = Inputs.read(input, function.files()::readResults);
    try (SecretKey key = Inputs.read(secretKey, function.scheme()::readSecretKey)) {
      return function.decrypt(key, results);
    }
  }
}
