package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "encrypt", description = "Encrypt the arguments of an MLIR function.")
final class EncryptCommand extends FunctionCommand {
  @Option(names = "--public-key", paramLabel = "FILE", description = "The key to encrypt with.")
  private @Nullable Path publicKey;

  @Option(names = "--secret-key", paramLabel = "FILE", description = "In place of --public-key.")
  private @Nullable Path secretKey;

  @Option(
      names = "--args",
      paramLabel = "JSON|@FILE",
      description = {
        "A list with one item for each parameter, which a dry run checks.",
        "Leave out those that are not encrypted to vouch that the values which depend on them fit."
      })
  private String arguments = "[]";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "Where to write the ciphertexts.")
  private Path output;

  @Mixin
  private Outputs outputs = new Outputs();

  @Override
  void process(Program program) {
    Path key = publicKey == null ? secretKey : publicKey;
    if (key == null || (publicKey != null && secretKey != null)) {
      throw misuse("give one of --public-key and --secret-key");
    }
    outputs.claim(List.of(output), inputs(arguments, key));
    Roles roles = Roles.of(compileEncrypted(program));
    Object[] values = arguments(arguments);
    outputs.save(
        output,
        publicKey == null
            ? roles.encryptWithSecretKey(key, values)
            : roles.encryptWithPublicKey(key, values));
  }
}
