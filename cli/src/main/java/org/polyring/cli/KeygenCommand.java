package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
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
    try (Progress progress = progress();
        Outputs files = outputs) {
      Roles.of(function)
          .makeKeys(new Roles.KeyFiles(secretKey, evaluationKeys, publicKey), files, progress);
      files.commit();
    }
  }
}
