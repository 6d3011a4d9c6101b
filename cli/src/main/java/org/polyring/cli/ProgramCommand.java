package org.polyring.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.ProgramException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands on an MLIR file share: the file, its defines, and how faults are shown. */
abstract class ProgramCommand extends Subcommand {

  @Parameters(paramLabel = "FILE", description = "An MLIR file, or - for standard input.")
  private String file = "";

  @Option(
      names = "--define",
      paramLabel = "NAME=VALUE",
      description = "Replace the attribute alias #NAME, as in 'q=97 : i32'. May be repeated.")
  private Map<String, String> defines = new LinkedHashMap<>();

  /** Does the command's work, and returns the faults that it does not throw. */
  abstract List<Diagnostic> process(String text, Map<String, String> defined);

  @Override
  public final Integer call() {
    TextFile source = read(file);
    List<Diagnostic> faults;
    try {
      faults = process(source.text(), defines);
    } catch (ProgramException e) {
      faults = e.diagnostics();
    }
    out().flush();
    faults.forEach(fault -> err().print(fault.format(source.name())));
    return faults.isEmpty() ? ExitCode.OK : Polyring.REFUSED;
  }

  final Path file() {
    return Path.of(file);
  }
}
