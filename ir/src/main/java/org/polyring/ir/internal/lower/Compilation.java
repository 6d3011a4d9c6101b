package org.polyring.ir.internal.lower;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.assembly.Assembler;
import org.polyring.ir.internal.assembly.Schedule;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.run.Routine;
import org.polyring.ir.internal.value.Space;

/** Compiles an entry function, and every function that it calls without inlining. */
public final class Compilation {
  /** How many ops inlining and unrolling may add in all. It keeps compile time linear. */
  private static final int EXPANSION_BUDGET = 100_000;

  final Source source;
  final Meaning meaning;
  final Set<Value> secrets;
  final @Nullable Object context;
  private final Map<PolynomialType, Space> spaces = new ConcurrentHashMap<>();
  private final Map<Object, Object> shared = new HashMap<>();
  private final Map<Op, Routine> callees = new LinkedHashMap<>();
  private final Queue<Op> pending = new ArrayDeque<>();
  private int budget = EXPANSION_BUDGET;

  /** The node that each value stands for at present, by its number. */
  private Node[] nodes = new Node[64];

  /**
   * Starts a compilation.
   *
   * @param secrets the values that the verifier found to be secret in some call
   * @param context what a dialect needs to know beyond the text, such as a scheme's parameters
   */
  public Compilation(Source source, Meaning meaning, Set<Value> secrets, @Nullable Object context) {
    this.source = source;
    this.meaning = meaning;
    this.secrets = secrets;
    this.context = context;
  }

  /** Returns the entry's routine, and after it those of the callees. */
  public List<Routine> compile(Op entry) {
    var routines = new ArrayList<Routine>();
    routines.add(fill(new Routine(entry.string("sym_name"), source), entry, true));
    while (!pending.isEmpty()) {
      Op function = pending.remove();
      routines.add(fill(callee(function), function, false));
    }
    return routines;
  }

  private Routine fill(Routine routine, Op function, boolean isEntry) {
    var lowering = new Lowering(this, function, isEntry);
    Graph graph = source.located(function.offset(), lowering::lower);
    Uses uses = Uses.count(graph);
    Demands demands = Demands.find(graph, uses);
    Forms forms = Forms.choose(graph, uses, demands);
    Fusions fusions = Fusions.find(graph, uses, forms);
    Schedule schedule = Scheduler.order(graph, uses, forms, fusions);
    Assembler.assemble(schedule, /* resultsAreCopied= */ isEntry, routine);
    routine.note(lowering.deepestCall(), schedule.constantTransforms());
    return routine;
  }

  /** Returns a function's routine, which is filled in before {@link #compile} returns. */
  Routine callee(Op function) {
    return callees.computeIfAbsent(function, key -> {
      pending.add(function);
      return new Routine(function.string("sym_name"), source);
    });
  }

  /** Returns the space of a type. Unlike the rest of this class, it is thread-safe. */
  public Space space(PolynomialType type) {
    return spaces.computeIfAbsent(type, Space::of);
  }

  <K extends Record, T> T shared(K key, Class<T> kind, Function<K, T> factory) {
    return kind.cast(shared.computeIfAbsent(key, unused -> factory.apply(key)));
  }

  void bind(Value value, Node node) {
    if (value.number() >= nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * value.number());
    }
    nodes[value.number()] = node;
  }

  Node node(Value value) {
    return nodes[value.number()];
  }

  boolean spend(long ops) {
    boolean affordable = ops <= budget;
    budget -= affordable ? (int) ops : 0;
    return affordable;
  }
}
