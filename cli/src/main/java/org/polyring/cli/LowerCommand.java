package org.polyring.cli;

import org.polyring.ir.Program;
import picocli.CommandLine.Command;

@Command(
    name = "lower",
    description = "Show the steps that an MLIR function compiles to, and its transforms or keys.")
final class LowerCommand extends FunctionCommand {
  @Override
  void process(Program program) {
    out()
        .print(
            isEncrypted(program)
                ? compileEncrypted(program).explain()
                : compile(program.allowCleartext()).explain());
  }
}
