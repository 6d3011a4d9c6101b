package org.polyring.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "lower",
    description = "Show the steps that an MLIR function compiles to, and count its transforms.")
final class LowerCommand extends ProgramCommand {
  @Option(names = "--entry", paramLabel = "NAME", description = ProgramCommand.ENTRY_HELP)
  private @Nullable String entry;

  @Override
  List<Diagnostic> process(String text, Map<String, String> defined) {
    out().print(compile(Program.parse(text, defined), entry).explain());
    return List.of();
  }
}
