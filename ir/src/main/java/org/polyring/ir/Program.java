package org.polyring.ir;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.ParseException;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.client.CggiChoice;
import org.polyring.ir.internal.client.HeirSource;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.client.Usage;
import org.polyring.ir.internal.dialect.polyring.DataTypes;
import org.polyring.ir.internal.lower.Compilation;
import org.polyring.ir.internal.model.Faults;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.registry.Dialects;
import org.polyring.ir.internal.syntax.Defines;
import org.polyring.ir.internal.syntax.FileParser;
import org.polyring.ir.internal.syntax.UnsupportedOps;
import org.polyring.ir.internal.verify.SecretFlow;
import org.polyring.ir.internal.verify.Verifier;

/**
 * A verified MLIR program in the polynomial, mod_arith and rns dialects, in LLVM's spelling or in
 * HEIR's, or in HEIR's lwe, bgv, ckks and cggi dialects.
 *
 * <p>It is immutable and thread-safe. Parsing and compiling take time linear in the text,
 * except that a function is checked once more for each unmarked parameter that is passed a secret.
 */
public final class Program {
  private static final Pattern SPLIT = Pattern.compile("// -----[ \t]*$", Pattern.MULTILINE);

  private final Source source;
  private final Op module;
  private final List<Op> functions;
  private final Set<Value> secrets;
  private final Map<String, String> defines;
  private final boolean allowsCleartext;

  private Program(Source source, Op module, Map<String, String> defines, Faults faults) {
    List<Op> declared = find(module, OpKind.FUNCTION).toList();
    this.source = source;
    this.module = module;
    this.functions = declared.stream().filter(Functions::hasBody).toList();
    this.secrets = SecretFlow.check(declared, Dialects.ALL, faults);
    this.defines = defines;
    this.allowsCleartext = false;
  }

  private Program(Program model, boolean allowsCleartext) {
    this.source = model.source;
    this.module = model.module;
    this.functions = model.functions;
    this.secrets = model.secrets;
    this.defines = model.defines;
    this.allowsCleartext = allowsCleartext;
  }

  /**
   * Parses and verifies a program.
   *
   * @throws ProgramException if it has a fault
   */
  public static Program parse(String text) {
    return parse(text, Map.of());
  }

  /**
   * Parses and verifies a program, with some attribute aliases replaced.
   *
   * @param defines the text of an attribute, such as {@code 97 : i32}, for each name, such as
   *     {@code q} for {@code #q}
   * @throws ProgramException if the program has a fault
   * @throws IllegalArgumentException if it has no alias of a given name
   */
  public static Program parse(String text, Map<String, String> defines) {
    var source = new Source(text, ParseException::new);
    var faults = new Faults(source);
    var replacements = new Defines(defines);
    Program program = load(source, 0, source.text().length(), replacements, faults);
    replacements.requireAllUsed();
    if (program == null) {
      throw new ProgramException(faults);
    }
    return program;
  }

  /**
   * Returns the faults of a text that holds several programs, separated by {@code // -----} lines
   * as for mlir-opt's {@code --split-input-file}. Lines count from the start of the whole text.
   *
   * @param defines as for {@link #parse(String, Map)}; each name must occur in some program
   */
  public static List<Diagnostic> verifySplit(String text, Map<String, String> defines) {
    var source = new Source(text, ParseException::new);
    var replacements = new Defines(defines);
    var found = new ArrayList<Diagnostic>();
    Matcher marker = SPLIT.matcher(source.text());
    for (int from = 0; from >= 0 && found.size() < Faults.MAX_IN_FILE; ) {
      boolean more = marker.find();
      var faults = new Faults(source);
      load(source, from, more ? marker.start() : source.text().length(), replacements, faults);
      faults.found().forEach(fault -> found.add(Diagnostic.of(fault)));
      from = more ? marker.end() : -1;
    }
    replacements.requireAllUsed();
    return List.copyOf(found);
  }

  private static @Nullable Program load(
      Source source, int from, int to, Defines defines, Faults faults) {
    Op module;
    try {
      module = FileParser.parse(new Lexer(source, from, to), Dialects.ALL, defines);
    } catch (ParseException e) {
      defines.excuseUnused();
      faults.add(e);
      reportUnsupported(source, from, to, faults);
      return null;
    }
    Verifier.verify(module, Dialects.ALL, faults);
    Program program =
        faults.isEmpty() ? new Program(source, module, defines.texts(), faults) : null;
    return faults.isEmpty() ? program : null;
  }

  private static void reportUnsupported(Source source, int from, int to, Faults faults) {
    try {
      UnsupportedOps.report(new Lexer(source, from, to), Dialects.ALL, faults);
    } catch (ParseException e) {
      // A string without its closing quote ends the search. It is the parser's to report.
    }
  }

  private static Stream<Op> find(Op module, String name) {
    return module.region(0).ops().stream()
        .flatMap(
            op -> op.is(OpKind.MODULE) ? find(op, name) : Stream.of(op).filter(x -> x.is(name)));
  }

  /** Returns the names of the functions that have a body, in order and without their at signs. */
  public List<String> functionNames() {
    return functions.stream().map(function -> function.string("sym_name")).toList();
  }

  /** Returns the different data types that the program defines, in order. */
  public List<DataType> dataTypes() {
    return find(module, DataTypes.DEFINITION)
        .map(DataTypes::definedBy)
        .distinct()
        .map(PublicTypes::of)
        .toList();
  }

  /**
   * Returns this program, but lets {@link #compile} take a source that heir-opt has not compiled: a
   * function on plain numbers with {@code secret.secret} arguments. It then runs without encryption.
   */
  public Program allowCleartext() {
    return new Program(this, true);
  }

  /**
   * Compiles {@code @main}, or else the only function, or else the only public one.
   *
   * @throws IllegalArgumentException if there is no such function
   * @throws ProgramException as {@link #compile(String)} does
   */
  public CompiledFunction compile() {
    return compileCleartext(defaultEntry(functions));
  }

  /**
   * Compiles a function, and those that it calls. This builds the rings' tables and computes the
   * constants, so keep the result.
   *
   * @throws IllegalArgumentException if no function has that name, or several do
   * @throws ProgramException if an op is valid but cannot run, as an NTT in a ring without one, or
   *     if the function asks for encryption and has none; see {@link #allowCleartext}
   */
  public CompiledFunction compile(String name) {
    return compileCleartext(named(name));
  }

  /** Tells whether a function works on the ciphertexts or plaintexts of the lwe dialect. */
  public boolean isEncrypted() {
    return !new Usage(functions).isEmpty();
  }

  /**
   * Tells whether one function, or one that it calls, does so.
   *
   * @throws IllegalArgumentException if no function has that name, or several do
   */
  public boolean isEncrypted(String name) {
    return !new Usage(List.of(named(name))).isEmpty();
  }

  /** Compiles the program's entry, with {@link EncryptedFunction.Options#DEFAULT}. */
  public EncryptedFunction compileEncrypted() {
    return compileEncrypted(EncryptedFunction.Options.DEFAULT);
  }

  /**
   * Compiles a function on ciphertexts, with its client functions. Unless the options name it, it is
   * the one that HEIR marked as the entry, or else as for {@link #compile()} among those that are
   * no helpers.
   *
   * @throws IllegalArgumentException if there is no such function
   * @throws ProgramException if the parameters are unusable or insecure, or an op cannot run
   */
  public EncryptedFunction compileEncrypted(EncryptedFunction.Options options) {
    Op entry =
        options.entry == null ? defaultEntry(Roles.entries(functions)) : named(options.entry);
    refuseSource(entry, "");
    var usage = new Usage(List.of(entry));
    if (CggiChoice.applies(entry, usage)) {
      return new EncryptedFunction(
          located(() -> new TfheCompiler(this, entry, usage, options).compile()));
    }
    if (!options.tfhe.equals(TfheOptions.NONE)) {
      throw new IllegalArgumentException(
          "source types, signs and TFHE's parameters are for a function in the cggi dialect, and this is none");
    }
    return new EncryptedFunction(
        located(() -> new EncryptedCompiler(this, entry).compile(options)));
  }

  private CompiledFunction compileCleartext(Op entry) {
    if (!allowsCleartext) {
      refuseSource(entry, ", or run it unencrypted with --cleartext (in Java, allowCleartext)");
    }
    return compile(entry, null);
  }

  private void refuseSource(Op entry, String otherRemedy) {
    Op marked = HeirSource.find(entry);
    if (marked != null) {
      throw refusal(new ParseException(
          "@%s has {secret.secret} arguments, but nothing encrypts them; compile it first with heir-opt --mlir-to-bgv, --mlir-to-bfv, --mlir-to-ckks or --mlir-to-cggi%s"
              .formatted(Messages.brief(Functions.name(marked)), otherRemedy),
          source.line(marked.offset()),
          source.column(marked.offset())));
    }
  }

  private Op defaultEntry(List<Op> candidates) {
    if (candidates.stream().map(Functions::name).anyMatch("main"::equals)) {
      return named("main");
    }
    List<Op> open = candidates.stream().filter(Functions::isPublic).toList();
    return only(open.isEmpty() ? candidates : open, "name the entry, since there is no @main");
  }

  private Op named(String name) {
    String bare = name.startsWith("@") ? name.substring(1) : name;
    List<Op> named =
        functions.stream().filter(f -> Functions.name(f).equals(bare)).toList();
    return only(
        named,
        (named.isEmpty() ? "no function is named @" : "several functions are named @") + bare);
  }

  private Op only(List<Op> candidates, String otherwise) {
    if (functions.isEmpty()) {
      throw new IllegalArgumentException("the program has no function with a body");
    }
    if (candidates.size() != 1) {
      throw new IllegalArgumentException(Messages.brief(otherwise) + "; the program has "
          + Messages.brief(
              functionNames().stream().map(name -> "@" + name).collect(joining(", "))));
    }
    return candidates.get(0);
  }

  /** The context is what the ops on ciphertexts are lowered for: a plan of keys, or a reading of cggi. */
  CompiledFunction compile(Op function, @Nullable Object context) {
    var compilation = new Compilation(source, Dialects.ALL, secrets, context);
    return new CompiledFunction(
        this,
        function,
        compilation,
        located(() -> compilation.compile(function)),
        text -> System.out.print(text));
  }

  Source source() {
    return source;
  }

  Map<String, String> defines() {
    return defines;
  }

  /** Runs an action, and gives its located failure the source line. */
  <T> T located(Supplier<T> action) {
    try {
      return action.get();
    } catch (ParseException e) {
      throw refusal(e);
    }
  }

  ProgramException refusal(Op op, String message) {
    return refusal((ParseException) source.error(op.offset(), message));
  }

  private ProgramException refusal(ParseException fault) {
    var faults = new Faults(source);
    faults.add(fault);
    return new ProgramException(faults);
  }
}
