package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import org.polyring.schemes.SecretKey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "keygen", description = "Make the keys for an MLIR function on ciphertexts.")
final class KeygenCommand extends FunctionCommand {
  @Option(
      names = "--secret-key",
      required = true,
      paramLabel = "FILE",
      description = "Where to write the secret key, which only its owner can then read.")
  private Path secretKey;

  @Option(
      names = "--evaluation-keys",
      required = true,
      paramLabel = "FILE",
      description = "Where to write the keys that the server needs.")
  private Path evaluationKeys;

  @Option(
      names = "--public-key",
      paramLabel = "FILE",
      description = "Where to write a key with which others can encrypt.")
  private @Nullable Path publicKey;

  @Mixin
  private Outputs outputs = new Outputs();

  @Override
  void process(Program program) {
    EncryptedFunction function = compileEncrypted(program);
    outputs.claim(
        Stream.of(secretKey, evaluationKeys, publicKey).filter(Objects::nonNull).toList(),
        List.of(file()));
    Outputs.requirePrivacy(secretKey);
    try (SecretKey key = function.newSecretKey();
        Progress progress = progress();
        Outputs files = outputs) {
      files.write(
          evaluationKeys, key.evaluationKeys(function.keyRequest(), progress::keysMade)::writeTo);
      if (publicKey != null) {
        files.write(publicKey, key.publicKey()::writeTo);
      }
      // The secret comes last: a kill during the long work, or a failed renaming, cannot touch it.
      files.writePrivate(secretKey, key::writeTo);
      files.commit();
    }
  }
}
