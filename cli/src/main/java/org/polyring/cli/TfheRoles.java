package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import org.polyring.ir.TfheFiles;
import org.polyring.ir.TfheFunction;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheList;
import org.polyring.schemes.tfhe.TfheResult;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** The roles in TFHE. Inputs and results go in their compact forms. */
record TfheRoles(TfheFunction function) implements Roles {
  @Override
  public void makeKeys(KeyFiles names, Outputs files, Progress progress) {
    try (TfheSecretKey key = function.newSecretKey()) {
      names.write(
          files, key.evaluationKeys()::writeTo, out -> key.publicKey().writeTo(out), key::writeTo);
    }
  }

  @Override
  public Outputs.Contents encryptWithPublicKey(Path key, Object[] arguments) {
    List<TfheList> lists =
        function.encryptCompact(Inputs.read(key, function.scheme()::readPublicKey), arguments);
    return out -> function.files().writeCompactInputs(lists, out);
  }

  @Override
  public Outputs.Contents encryptWithSecretKey(Path key, Object[] arguments) {
    try (TfheSecretKey secret = Inputs.read(key, function.scheme()::readSecretKey)) {
      List<TfheCiphertext> inputs = function.encrypt(secret, arguments);
      return out -> function.files().writeInputs(inputs, out);
    }
  }

  @Override
  public Outputs.Contents evaluate(Path evaluationKeys, Path input, Object[] cleartexts) {
    TfheFiles files = function.files();
    List<TfheCiphertext> inputs = Inputs.read(input, files::readInputs);
    TfheFunction.Evaluator server =
        function.evaluator(Inputs.read(evaluationKeys, function.scheme()::readEvaluationKeys));
    List<TfheResult> results = server.compact(server.evaluate(inputs, cleartexts));
    return out -> files.writeResults(results, out);
  }

  @Override
  public List<Object> decrypt(Path secretKey, Path input) {
    List<TfheResult> results = Inputs.read(input, function.files()::readResults);
    try (TfheSecretKey key = Inputs.read(secretKey, function.scheme()::readSecretKey)) {
      return function.decryptCompact(key, results);
    }
  }
}
