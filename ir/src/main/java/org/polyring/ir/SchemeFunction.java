package org.polyring.ir;

import java.util.List;
import org.polyring.ir.FileHeader.Role;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.syntax.Digests;

/** What an {@link EncryptedFunction} does in any scheme. Each adds the roles on its own keys. */
abstract class SchemeFunction {
  final Setup setup;
  final CompiledFunction function;

  SchemeFunction(Setup setup) {
    this.setup = setup;
    this.function = setup.function();
  }

  abstract SchemeFunction with(Setup changed);

  abstract int inputCount();

  abstract int outputCount();

  /** Returns the lines that follow the steps: the parameters, and the keys or the gates. */
  abstract String explain();

  abstract List<Object> run(List<Object> arguments);

  /** Returns the header of this function's files. It hashes the program's text. */
  final FileHeader header(Role role) {
    Program program = function.program();
    return new FileHeader(
        role,
        role == Role.INPUTS ? inputCount() : outputCount(),
        Digests.ofText(program.source()),
        Digests.ofChoices(Functions.name(function.op()), program.defines()));
  }

  final void requireCount(String what, int found, int due) {
    if (found != due) {
      throw new IllegalArgumentException("@%s takes %s %s, but got %s"
          .formatted(Messages.brief(Functions.name(function.op())), due, what, found));
    }
  }

  static void requireEncryptedResults(boolean allAre) {
    if (!allAre) {
      throw new IllegalArgumentException(
          "the function has a result that is not encrypted, so it can only be run as a whole");
    }
  }
}
