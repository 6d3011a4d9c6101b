package org.polyring.cli;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

/**
 * What every subcommand shares. {@link #call} returns the exit status. To refuse its input it throws
 * {@link IllegalArgumentException}, whose message is all that the user sees.
 */
abstract class Subcommand implements Callable<Integer> {
  @ParentCommand
  private Polyring parent;

  @Spec
  private CommandSpec spec;

  private boolean readStandardInput;

  /** Reads a file named on the command line, or standard input for {@code -}. */
  final TextFile read(String name) {
    if (!name.equals("-")) {
      return TextFile.read(name);
    }
    if (readStandardInput) {
      throw misuse("standard input can be read only once, but '-' is given twice");
    }
    readStandardInput = true;
    return TextFile.read("<stdin>", parent.in);
  }

  final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  final PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** An error in the arguments themselves, reported with a pointer to the help. */
  final ParameterException misuse(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
