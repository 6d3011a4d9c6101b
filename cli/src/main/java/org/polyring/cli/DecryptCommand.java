package org.polyring.cli;

import java.nio.file.Path;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "decrypt",
    description = "Decrypt the results of an MLIR function, and print them as a JSON list.")
final class DecryptCommand extends FunctionCommand {
  @Option(
      names = "--secret-key",
      required = true,
      paramLabel = "FILE",
      description = "What keygen wrote.")
  private Path secretKey;

  @Option(
      names = "--in",
      required = true,
      paramLabel = "FILE",
      description = "What evaluate wrote.")
  private Path input;

  @Override
  void process(Program program) {
    print(Roles.of(compileEncrypted(program)).decrypt(secretKey, input));
  }
}
