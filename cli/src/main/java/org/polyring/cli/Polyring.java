package org.polyring.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The {@code polyring} command: its subcommands, its streams and its way of failing.
 *
 * <p>A subcommand extends {@link Subcommand} and is listed here.
 */
@Command(
    name = "polyring",
    description = "Exact polynomial arithmetic for homomorphic encryption.",
    mixinStandardHelpOptions = true,
    versionProvider = Polyring.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    sortSynopsis = false,
    subcommands = {
      MultiplyCommand.class,
      ExplainCommand.class,
      PrimesCommand.class,
      VerifyCommand.class,
      RunCommand.class,
      LowerCommand.class,
      KeygenCommand.class,
      EncryptCommand.class,
      EvaluateCommand.class,
      DecryptCommand.class,
      HelpCommand.class,
    })
public final class Polyring {
  /** The exit status for input that was refused. Wrong usage exits with 2. */
  static final int REFUSED = 1;

  /** How much is kept from each end of a message that quotes a huge argument. */
  private static final int MESSAGE_END = 300;

  final InputStream in;

  private Polyring(InputStream in) {
    this.in = in;
  }

  /** Runs the command and exits with its status. */
  public static void main(String[] args) {
    // System.out would hide a failed write.
    var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    System.exit(run(args, System.in, out, new PrintWriter(System.err, true, UTF_8)));
  }

  static int run(String[] args, InputStream in, PrintWriter out, PrintWriter err) {
    var command = new CommandLine(new Polyring(in))
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Polyring::reportMisuse)
        .setExecutionExceptionHandler(Polyring::reportRefusal);
    try {
      int status = command.execute(args);
      return out.checkError() ? fail(command, "cannot write to standard output") : status;
    } catch (OutOfMemoryError e) {
      return fail(command, "out of memory; give the JVM more, as with JDK_JAVA_OPTIONS=-Xmx8g");
    } finally {
      err.flush();
    }
  }

  private static int reportMisuse(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    String message = e instanceof UnmatchedArgumentException unmatched
        ? describe(unmatched)
        : String.valueOf(e.getMessage()).replaceFirst("^Error: ", "");
    fail(
        command,
        "%s; see '%s --help'".formatted(message, command.getCommandSpec().qualifiedName()));
    return ExitCode.USAGE;
  }

  private static String describe(UnmatchedArgumentException e) {
    String word = e.getUnmatched().get(0);
    if (e.isUnknownOption()) {
      return "unknown option '%s'".formatted(word);
    }
    Set<String> commands = e.getCommandLine().getSubcommands().keySet();
    return commands.isEmpty()
        ? "unexpected argument '%s'".formatted(word)
        : "unknown command '%s'; the commands are %s".formatted(word, String.join(", ", commands));
  }

  /** The library's refusals become one message. Anything else is our bug, and keeps its trace. */
  private static int reportRefusal(Exception e, CommandLine command, ParseResult parsed)
      throws Exception {
    if (e instanceof IllegalArgumentException
        || e instanceof IllegalStateException
        || e instanceof ArithmeticException) {
      return fail(command, String.valueOf(e.getMessage()));
    }
    throw e;
  }

  private static int fail(CommandLine command, String message) {
    command.getErr().println("polyring: " + shortened(message));
    return REFUSED;
  }

  private static String shortened(String message) {
    int tail = message.length() - MESSAGE_END;
    return tail <= 2 * MESSAGE_END
        ? message
        : message.substring(0, MESSAGE_END) + " ... " + message.substring(tail);
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Polyring.class.getPackage().getImplementationVersion();
      return new String[] {"polyring " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}
