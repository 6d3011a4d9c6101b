package org.polyring.ir;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.lower.Compilation;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;
import org.polyring.ir.internal.run.Invocation;
import org.polyring.ir.internal.run.Listing;
import org.polyring.ir.internal.run.Routine;

/**
 * A function of a {@link Program}, lowered to the engine's calls.
 *
 * <p>It is thread-safe and meant to be reused: it keeps its buffers between calls, at most one set
 * for each processor. Buffers that held secrets are wiped when a call ends, however it ends.
 */
public final class CompiledFunction {
  private final Program program;
  private final Op function;
  private final Compilation compilation;
  private final List<Routine> routines;
  private final Consumer<String> output;

  CompiledFunction(
      Program program,
      Op function,
      Compilation compilation,
      List<Routine> routines,
      Consumer<String> output) {
    this.program = program;
    this.function = function;
    this.compilation = compilation;
    this.routines = routines;
    this.output = output;
  }

  /** Returns the types of the parameters, without their visibility. */
  public List<Type> parameterTypes() {
    return PublicTypes.of(Functions.signature(function).parameterTypes());
  }

  /** Returns the types of the results, without their visibility. */
  public List<Type> resultTypes() {
    return PublicTypes.of(Functions.signature(function).resultTypes());
  }

  /**
   * Runs the function. It never writes to an argument, and its results are new objects. An array
   * of objects that is the only argument needs a cast to {@code Object}.
   *
   * <table>
   *   <caption>The class of each result, and what else an argument may be</caption>
   *   <tr><th>Type<th>Result<th>Also accepted
   *   <tr><td>integer, index, residue<td>BigInteger<td>Long, Integer, Short, Byte, Boolean
   *   <tr><td>float<td>Double for f64, else Float<td>any Number, which is rounded once and must be in range
   *   <tr><td>RNS value, complex number<td>List of its parts<td>array
   *   <tr><td>polynomial<td>Poly; in eval form, an NttPoly with its entries in bit-reversed order;
   *       a {@link Tensor} of its entries for floats, or in eval form without an NTT
   *       <td>List or array of up to N entries, which are reduced
   *   <tr><td>tensor, memref<td>{@link Tensor}<td>nested Lists or arrays
   *   <tr><td>data type<td>{@link DataValue}<td>Map from the constructor's name to its fields
   * </table>
   *
   * @throws ProgramException if an op fails, as on an index out of bounds
   * @throws IllegalArgumentException if an argument does not have its parameter's type
   */
  public List<Object> call(Object... arguments) {
    return run(arguments, false);
  }

  /**
   * Runs the function like {@link #call}, but gives results as JSON would hold them: numbers, lists
   * and maps. A polynomial is the list of its entries.
   */
  public List<Object> callPlain(Object... arguments) {
    return run(arguments, true);
  }

  /** Returns this function with another place for what it prints. The default is System.out. */
  public CompiledFunction withOutput(Consumer<String> printed) {
    return new CompiledFunction(program, function, compilation, routines, requireNonNull(printed));
  }

  /**
   * Returns the lowered steps, with each value's form, buffer and secrecy, and then a count of the
   * transforms. The text is for people, and may change.
   */
  public String explain() {
    return Listing.of(routines);
  }

  /** A parameter, by its position. */
  record Parameter(int index, ValueType type) {}

  String steps() {
    return Listing.steps(routines);
  }

  Program program() {
    return program;
  }

  Op op() {
    return function;
  }

  Signature signature() {
    return Functions.signature(function);
  }

  int line(Op op) {
    return program.source().line(op.offset());
  }

  /** Returns an importer for values that are not wiped. */
  Importer importer() {
    return new Importer(function, compilation::space, copy -> {});
  }

  private List<Object> run(Object[] arguments, boolean plain) {
    int count = signature().parameters().size();
    if (arguments.length != count) {
      throw new IllegalArgumentException("@%s takes %s arguments, but got %s"
          .formatted(Messages.brief(Functions.name(function)), count, arguments.length));
    }
    var exporter = new Exporter(function, compilation::space, plain);
    return run(
        null,
        (parameter, importer) -> Numbers.argument(
            parameter.index(),
            () -> importer.value(arguments[parameter.index()], parameter.type())),
        (unused, results) -> exporter.values(Arrays.asList(results), signature().resultTypes()));
  }

  /** Runs the function on the program's own values, and lets {@code export} see the results. */
  <T> T run(
      @Nullable Object context,
      BiFunction<Parameter, Importer, Object> argument,
      BiFunction<Exporter, Object[], T> export) {
    List<Declared> parameters = signature().parameters();
    try (var invocation = new Invocation(output, context)) {
      var values = new Object[parameters.size()];
      for (int i = 0; i < values.length; i++) {
        var parameter = new Parameter(i, parameters.get(i).type());
        Importer importer = parameters.get(i).visibility() == Visibility.SECRET
            ? new Importer(function, compilation::space, invocation::wipeLater)
            : importer();
        values[i] = argument.apply(parameter, importer);
      }
      var exporter = new Exporter(function, compilation::space, true);
      return program.located(() ->
          routines.get(0).run(invocation, values, results -> export.apply(exporter, results)));
    }
  }
}
