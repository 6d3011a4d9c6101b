package org.polyring.ir.internal.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Routine;
import org.polyring.ir.internal.value.EngineSpace;
import org.polyring.ir.internal.value.Space;

/**
 * Turns one function into a graph of steps, by letting each op emit its own. On the way it merges
 * equal steps, works out constant scalars, and moves all constant steps to the top level.
 */
public final class Lowering {
  /** Inlining and unrolling stop at this depth, which bounds the compiler's own stack. */
  private static final int MAX_EXPANSION_DEPTH = 32;

  /** Compares nodes by what they compute. */
  private record Key(Node node) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && node.name.equals(that.node.name)
          && Arrays.equals(node.inputs, that.node.inputs)
          && Objects.equals(node.type, that.node.type)
          && node.detail.equals(that.node.detail);
    }

    /** Like steps on nearby inputs get nearby hashes, so a large table stays in the cache. */
    @Override
    public int hashCode() {
      int first = node.inputs.length == 0 ? 0 : node.inputs[0].number;
      int hash = Objects.hash(node.name, node.type, node.detail);
      for (Node input : node.inputs) {
        hash = (hash + input.number - first) * 0x9E3779B9;
      }
      return hash + first;
    }
  }

  private final Compilation compilation;
  private final Op function;

  private final Map<Key, Node> emitted = new HashMap<>();
  private final Deque<Op> inlined = new ArrayDeque<>();
  private final Scope root = new Scope();
  private Scope scope = root;
  private int offset;
  private int depth;
  private int nodeCount;
  private int deepestCall;

  Lowering(Compilation compilation, Op function, boolean isEntry) {
    root.variable = !isEntry;
    this.compilation = compilation;
    this.function = function;
    this.offset = function.offset();
  }

  Scope body() {
    Region body = function.region(0);
    body.arguments().forEach(argument -> parameter(argument.type(), isSecret(argument)));
    root.results.addAll(expand(body, root.parameters));
    emitted.clear();
    return root;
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
    return new Emitter(this, node(name, type, inputs.toArray(Node[]::new)));
  }

  /** Returns a scalar constant. */
  public Node constant(Cells scalar) {
    return step("constant", scalar.element()).detail(scalar).emit(call -> scalar.resized(1));
  }

  /** Takes apart the array that a step returns, into the results of an op. */
  public List<Node> results(Op op, Node tuple) {
    var results = new ArrayList<Node>();
    for (Value value : op.results()) {
      int i = results.size();
      Node result = step("result", value.type(), tuple)
          .detail(i)
          .action(tuple.hasResultSlots() ? new Action.Result(i) : Action.GENERAL)
          .retaining()
          .emit(call -> ((Object[]) call.value(0))[i]);
      result.secret = isSecret(value);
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
    return inScope(inner -> {
      scope.variable |= variable;
      region.arguments().forEach(argument -> parameter(argument.type(), isSecret(argument)));
      if (!inner.isEmpty()) {
        inner.get(0).variable = variable;
      }
      return expand(region, inner);
    });
  }

  /** Tells whether a variable value decides if the present step runs. */
  public boolean isUnderVariableControl() {
    return scope.variable;
  }

  /** Builds a scope. The body adds parameters, sees them in its argument, and gives results. */
  Scope inScope(UnaryOperator<List<Node>> body) {
    Scope outer = scope;
    var inner = new Scope();
    inner.variable = outer.variable;
    scope = inner;
    inner.results.addAll(body.apply(inner.parameters));
    inner.open = false;
    scope = outer;
    return inner;
  }

  void parameter(ValueType type, boolean secret) {
    Node parameter = node("argument", type, new Node[0]);
    parameter.secret = secret;
    parameter.variable = true;
    scope.parameters.add(parameter);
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

  private Node node(String name, @Nullable ValueType type, Node[] inputs) {
    var node = new Node(name, type, inputs, scope, offset);
    node.number = nodeCount++;
    if (type instanceof PolynomialType && space(type) instanceof EngineSpace engine) {
      node.space = engine;
    }
    return node;
  }

  Node add(Node node, boolean partial, boolean needsContext) {
    if (!node.effect && node.regions.isEmpty()) {
      var key = new Key(node);
      Node earlier = emitted.get(key);
      if (earlier != null && earlier.scope.open) {
        return earlier;
      }
      emitted.put(key, node);
      if (!needsContext && node.hasConstantInputs()) {
        node.known = fold(node);
        node.constant = node.known != null || !partial || scope.equals(root);
      }
    }
    node.scope = node.constant ? root : scope;
    node.scope.nodes.add(node);
    return node;
  }

  /** Computes a scalar now, since indices and loop bounds decide how later ops are lowered. */
  private static @Nullable Object fold(Node node) {
    if (!(node.type instanceof ScalarType)
        || Arrays.stream(node.inputs).anyMatch(input -> input.known == null)) {
      return null;
    }
    try {
      return node.kernel.run(
          new Call(Arrays.stream(node.inputs).map(input -> input.known).toArray()));
    } catch (IllegalArgumentException e) {
      // The step fails again, with its place, if the program ever needs it.
      return null;
    }
  }
}
