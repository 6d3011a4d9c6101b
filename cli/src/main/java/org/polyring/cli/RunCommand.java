package org.polyring.cli;

import java.util.List;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = {
      "Run an MLIR function, and print its results as a JSON list.",
      "For one on ciphertexts: make keys, encrypt, evaluate and decrypt."
    })
final class RunCommand extends FunctionCommand {
  @Option(
      names = "--args",
      paramLabel = "JSON|@FILE",
      description = "A list with one item for each parameter. A polynomial is a list of entries.")
  private String arguments = "[]";

  @Option(names = "--profile", description = Progress.PROFILE_HELP)
  private boolean profile;

  @Option(
      names = "--cleartext",
      description = "Run a source for heir-opt as it is, without encrypting its secret arguments.")
  private boolean cleartext;

  @Mixin
  private Gpu gpu = new Gpu();

  @Override
  void process(Program program) {
    if (!isEncrypted(program)) {
      if (profile || gpu.isWanted()) {
        throw misuse((profile ? "--profile" : "--gpu") + " is for functions on ciphertexts");
      }
      Program chosen = cleartext ? program.allowCleartext() : program;
      print(compile(chosen).withOutput(out()::print).callPlain(arguments(arguments)));
      return;
    }
    if (cleartext) {
      throw misuse("--cleartext is for a function that has no ciphertexts; name one with --entry");
    }
    Progress progress = progress();
    List<Object> results;
    try (progress;
        Gpu card = gpu) {
      results =
          card.serve(compileEncrypted(program)).withListener(progress).run(arguments(arguments));
    }
    if (profile) {
      progress.printProfile(err());
    }
    print(results);
  }
}
