package org.polyring.ir.internal.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Routine;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Space;

/** Turns one function into a graph of steps, by letting each op emit its own. */
public final class Lowering {
  /** Inlining and unrolling stop at this depth, which bounds the compiler's own stack. */
  private static final int MAX_EXPANSION_DEPTH = 32;

  private final Compilation compilation;
  private final Op function;
  private final GraphBuilder graph;

  private final Deque<Op> inlined = new ArrayDeque<>();
  private int offset;
  private int depth;
  private int deepestCall;

  Lowering(Compilation compilation, Op function, boolean isEntry) {
    this.compilation = compilation;
    this.function = function;
    this.graph = new GraphBuilder(!isEntry);
    this.offset = function.offset();
  }

  Graph lower() {
    Region body = function.region(0);
    return graph.finish(expand(body, parameters(body, true)));
  }

  int deepestCall() {
    return deepestCall;
  }

  public Node operand(Op op, int i) {
    return compilation.node(op.operands().get(i));
  }

  public List<Node> operands(Op op) {
    var operands = new Node[op.operands().size()];
    Arrays.setAll(operands, i -> operand(op, i));
    return Arrays.asList(operands);
  }

  public Space space(ValueType polynomial) {
    return compilation.space((PolynomialType) polynomial);
  }

  /** Returns what the caller of the compiler gave it for one dialect, or null. */
  public <T> @Nullable T context(Class<T> kind) {
    return kind.isInstance(compilation.context) ? kind.cast(compilation.context) : null;
  }

  /** Returns what a factory makes of a key, and makes it only once in a compilation. */
  public <K extends Record, T> T shared(K key, Class<T> kind, Function<K, T> factory) {
    return compilation.shared(key, kind, factory);
  }

  /** Starts a step with the name, operands and attributes of an op. */
  public Emitter step(Op op) {
    ValueType type = op.results().size() == 1 ? op.resultType() : null;
    return step(op.name(), type, operands(op)).detail(op.attributes());
  }

  public Emitter step(String name, ValueType type, Node... inputs) {
    return step(name, type, Arrays.asList(inputs));
  }

  /** Starts a step. Its type is null unless it has exactly one result. */
  public Emitter step(String name, @Nullable ValueType type, List<Node> inputs) {
    EngineSpace engine =
        type instanceof PolynomialType && space(type) instanceof EngineSpace space ? space : null;
    return new Emitter(graph, name, offset, type, engine, inputs);
  }

  /** Returns a scalar constant. */
  public Node constant(Cells scalar) {
    return step("constant", scalar.element()).detail(scalar).emit(call -> scalar.resized(1));
  }

  /** Takes apart the array that a step returns, into the results of an op. */
  public List<Node> results(Op op, Node tuple) {
    boolean inSlots = Action.hasResultSlots(tuple.operation.work().action());
    var results = new ArrayList<Node>();
    for (Value value : op.results()) {
      int i = results.size();
      Node result = step("result", value.type(), tuple)
          .detail(i)
          .action(inSlots ? new Action.Result(i) : Action.GENERAL)
          .retaining()
          .secret(isSecret(value))
          .emit(call -> ((Object[]) call.value(0))[i]);
      results.add(result);
    }
    return results;
  }

  /** Lowers a region's ops right here, and returns the operands of its terminator. */
  public List<Node> expand(Region region, List<Node> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      compilation.bind(region.arguments().get(i), arguments.get(i));
    }
    int outer = offset;
    depth++;
    for (Op op : region.ops().subList(0, region.ops().size() - 1)) {
      offset = op.offset();
      List<Node> results =
          compilation.source.located(offset, () -> compilation.meaning.lower(op, this));
      for (int i = 0; i < results.size(); i++) {
        compilation.bind(op.results().get(i), results.get(i));
      }
    }
    depth--;
    offset = outer;
    return operands(region.last());
  }

  /** Tells whether so many more ops may be expanded in place, and if so counts them. */
  public boolean mayExpand(long ops) {
    return depth < MAX_EXPANSION_DEPTH && compilation.spend(ops);
  }

  /** Lowers a region into a scope of its own, for a kernel to run. */
  public Scope region(Region region) {
    return region(region, true);
  }

  /**
   * Lowers the region of a loop or a branch.
   *
   * @param variable whether its bounds or its condition are; a loop's counter is so only then
   */
  public Scope region(Region region, boolean variable) {
    return inScope(variable, () -> expand(region, parameters(region, variable)));
  }

  /** Tells whether a variable value decides if the present step runs. */
  public boolean isUnderVariableControl() {
    return graph.isUnderVariableControl();
  }

  /** Builds a scope. The body adds its parameters and steps, and gives its results. */
  Scope inScope(boolean variable, Supplier<List<Node>> body) {
    graph.openRegion(variable);
    return graph.closeRegion(body.get());
  }

  Node parameter(ValueType type, Dependence dependence) {
    return step("argument", type).emitParameter(dependence);
  }

  /** Adds a region's parameters. All are variable, but for the counter of a loop with fixed bounds. */
  private List<Node> parameters(Region region, boolean firstIsVariable) {
    var parameters = new ArrayList<Node>();
    for (Value argument : region.arguments()) {
      boolean variable = firstIsVariable || !parameters.isEmpty();
      parameters.add(parameter(argument.type(), new Dependence(isSecret(argument), variable)));
    }
    return parameters;
  }

  /** Lowers a call. Inlining lets the choice of forms see through it. */
  public List<Node> call(Op op, Op callee) {
    boolean recursive = callee.equals(function) || inlined.contains(callee);
    if (!recursive && mayExpand(callee.region(0).size())) {
      inlined.push(callee);
      deepestCall = Math.max(deepestCall, inlined.size());
      List<Node> results = expand(callee.region(0), operands(op));
      inlined.pop();
      return results;
    }
    Routine routine = compilation.callee(callee);
    int levels = inlined.size() + 1;
    return results(
        op,
        step("call @" + routine.name(), null, operands(op))
            .retaining()
            .takingOver()
            .effect()
            .emit(call -> call.invoke(routine, levels)));
  }

  private boolean isSecret(Value value) {
    return compilation.secrets.contains(value);
  }
}
