package org.polyring.cli;

import java.util.List;
import java.util.Map;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "verify", description = "Check an MLIR file, and show each fault at its place.")
final class VerifyCommand extends ProgramCommand {
  @Option(
      names = "--split-input-file",
      description = "Check each part between '// -----' lines as a program of its own.")
  private boolean split;

  @Override
  List<Diagnostic> process(String text, Map<String, String> defined) {
    if (split) {
      return Program.verifySplit(text, defined);
    }
    Program.parse(text, defined);
    return List.of();
  }
}
