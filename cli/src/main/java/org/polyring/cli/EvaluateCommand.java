package org.polyring.cli;

import java.nio.file.Path;
import java.util.List;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "evaluate",
    description = "Run an MLIR function on ciphertexts. It takes no secret.")
final class EvaluateCommand extends FunctionCommand {
  @Option(
      names = "--evaluation-keys",
      required = true,
      paramLabel = "FILE",
      description = "What keygen wrote.")
  private Path evaluationKeys;

  @Option(names = "--in", required = true, paramLabel = "FILE", description = "What encrypt wrote.")
  private Path input;

  @Option(
      names = "--args",
      paramLabel = "JSON|@FILE",
      description = "A list with one item for each parameter that is not encrypted.")
  private String arguments = "[]";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "Where to write the encrypted results.")
  private Path output;

  @Option(names = "--profile", description = Progress.PROFILE_HELP)
  private boolean profile;

  @Mixin
  private Outputs outputs = new Outputs();

  @Mixin
  private Gpu gpu = new Gpu();

  @Override
  void process(Program program) {
    outputs.claim(List.of(output), inputs(arguments, evaluationKeys, input));
    Progress progress = progress();
    try (progress;
        Gpu card = gpu) {
      EncryptedFunction function = card.serve(compileEncrypted(program)).withListener(progress);
      outputs.save(
          output, Roles.of(function).evaluate(evaluationKeys, input, arguments(arguments)));
    }
    if (profile) {
      progress.printProfile(err());
    }
  }
}
