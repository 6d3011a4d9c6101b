package org.polyring.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.CompiledFunction;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run an MLIR function, and print its results as a JSON list.")
final class RunCommand extends ProgramCommand {
  @Option(names = "--entry", paramLabel = "NAME", description = ProgramCommand.ENTRY_HELP)
  private @Nullable String entry;

  @Option(
      names = "--args",
      paramLabel = "JSON|@FILE",
      description = "A list with one item for each parameter. A polynomial is a list of entries.")
  private String arguments = "[]";

  @Override
  List<Diagnostic> process(String text, Map<String, String> defined) {
    if (arguments.endsWith(".json") && !arguments.startsWith("@")) {
      throw misuse("to read the arguments from a file, write --args @" + arguments);
    }
    CompiledFunction function = compile(Program.parse(text, defined), entry);
    TextFile json = arguments.startsWith("@")
        ? read(arguments.substring(1))
        : new TextFile("--args", arguments);
    Json.write(function.withOutput(out()::print).callPlain(Json.readList(json).toArray()), out());
    out().println();
    return List.of();
  }
}
