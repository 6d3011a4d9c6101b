package org.polyring.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Signedness;
import org.polyring.ir.CompiledFunction;
import org.polyring.ir.Diagnostic;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import picocli.CommandLine.Help;
import picocli.CommandLine.Option;

/** What the commands that compile one function share. */
abstract class FunctionCommand extends ProgramCommand {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--entry",
      paramLabel = "NAME",
      description = "The function (default: the one HEIR marked, main, or the only public one).")
  private @Nullable String entry;

  @Option(names = "--insecure", description = "Accept a scheme below 128-bit security, for a test.")
  private boolean insecure;

  @Option(
      names = "--bootstrap-range",
      paramLabel = "X",
      description =
          "The largest magnitude that ckks.bootstrap meets (default: 1 to 16, by the primes).")
  private @Nullable Double bootstrapRange;

  @Option(
      names = "--types",
      paramLabel = "TYPE",
      description =
          "What a cggi function was compiled from, as in '(i8, i8) -> i8', to pass integers and not bits.")
  private @Nullable String sourceTypes;

  @Option(
      names = "--signed",
      description = "The source of cggi's cast, sshr, min and max was signed.")
  private boolean signed;

  @Option(names = "--unsigned", description = "It was unsigned.")
  private boolean unsigned;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "The most threads that work on ciphertexts (default: one for each core).")
  private int threads = CORES;

  /** The threads beside the calling one, while the command runs. */
  private @Nullable ExecutorService helpers;

  abstract void process(Program program);

  @Override
  final List<Diagnostic> process(String text, Map<String, String> defined) {
    if (threads < 1) {
      throw misuse("--threads is %d, but must be 1 or more".formatted(threads));
    }
    int more = Math.min(threads, CORES) - 1;
    ExecutorService pool = more == 0 ? null : Executors.newFixedThreadPool(more);
    helpers = pool;
    try {
      process(Program.parse(text, defined));
    } finally {
      if (pool != null) {
        pool.shutdown();
      }
    }
    return List.of();
  }

  final boolean isEncrypted(Program program) {
    return entry == null ? program.isEncrypted() : program.isEncrypted(entry);
  }

  final CompiledFunction compile(Program program) {
    if (sourceTypes != null || signed || unsigned) {
      throw misuse("--types, --signed and --unsigned are for a function in the cggi dialect");
    }
    return entry == null ? program.compile() : program.compile(entry);
  }

  final EncryptedFunction compileEncrypted(Program program) {
    EncryptedFunction.Options options = EncryptedFunction.Options.DEFAULT;
    options = entry == null ? options : options.entry(entry);
    options = bootstrapRange == null ? options : options.bootstrapRange(bootstrapRange);
    options = helpers == null ? options : options.executor(helpers);
    options = sourceTypes == null ? options : options.sourceTypes(sourceTypes);
    options = options.signedness(signedness());
    return program
        .compileEncrypted(insecure ? options.allowInsecure() : options)
        .withOutput(out()::print);
  }

  private Signedness signedness() {
    if (signed && unsigned) {
      throw misuse(
          "give one of --signed and --unsigned, and mark the other ops {polyring.unsigned} or {polyring.signed}");
    }
    return signed ? Signedness.SIGNED : unsigned ? Signedness.UNSIGNED : Signedness.SIGNLESS;
  }

  /** Reads the value of {@code --args}. */
  final Object[] arguments(String given) {
    if (given.endsWith(".json") && !given.startsWith("@")) {
      throw misuse("to read the arguments from a file, write --args @" + given);
    }
    return Json.readList(
            given.startsWith("@") ? read(given.substring(1)) : new TextFile("--args", given))
        .toArray();
  }

  /** Returns the files that the command reads: its own, the program, and that of {@code --args}. */
  final List<Path> inputs(String arguments, Path... own) {
    var files = new ArrayList<>(List.of(own));
    files.add(file());
    if (arguments.startsWith("@")) {
      files.add(Path.of(arguments.substring(1)));
    }
    return files;
  }

  final void print(List<Object> results) {
    Json.write(results, out());
    out().println();
  }

  /**
   * Returns a listener that shows progress if standard output is a terminal. Standard error would not
   * do: it may go elsewhere, and the launcher holds it back until a line ends.
   */
  @SuppressWarnings("SystemConsoleNull") // Picocli asks the newer JDKs whether it is a terminal.
  final Progress progress() {
    boolean onTerminal = Help.Ansi.AUTO.enabled() && System.console() != null;
    return new Progress(out(), onTerminal ? Progress.PATIENCE : null);
  }
}
