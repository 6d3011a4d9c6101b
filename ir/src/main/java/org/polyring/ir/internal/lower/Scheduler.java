package org.polyring.ir.internal.lower;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.assembly.Instruction;
import org.polyring.ir.internal.assembly.Schedule;
import org.polyring.ir.internal.assembly.Sequence;
import org.polyring.ir.internal.assembly.Target;
import org.polyring.ir.internal.lower.Operation.Trait;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.run.Step;
import org.polyring.ir.internal.value.EngineSpace;

/**
 * Lists what a function runs, as the passes before it have decided. It leaves out dead steps, sets
 * the constants apart, writes out each transform, and makes one step of a sum and its product.
 */
final class Scheduler {
  private static final Kernel TRANSFORM = call -> EngineSpace.transform(call.value(0), call.out());

  private final Uses uses;
  private final Forms forms;
  private final Fusions fusions;

  // For each node, its instruction, and the one that transforms its result.
  private final @Nullable Instruction[] computed;
  private final @Nullable Instruction[] transformed;

  /** For each depth, the instructions so far: the constants, the body, and each open region. */
  private final List<List<Instruction>> open = new ArrayList<>();

  private int size;

  private Scheduler(Graph graph, Uses uses, Forms forms, Fusions fusions) {
    this.uses = uses;
    this.forms = forms;
    this.fusions = fusions;
    this.computed = new Instruction[graph.size()];
    this.transformed = new Instruction[graph.size()];
  }

  static Schedule order(Graph graph, Uses uses, Forms forms, Fusions fusions) {
    return new Scheduler(graph, uses, forms, fusions).schedule(graph.body());
  }

  private Schedule schedule(Scope scope) {
    var constants = new ArrayList<Instruction>();
    open.add(constants);
    Sequence body = sequence(scope);
    var used = new LinkedHashSet<Instruction>();
    findConstants(body, used);
    var prologue = new Sequence(Graph.CONSTANT_DEPTH, List.of(), constants, List.copyOf(used));
    return new Schedule(prologue, body, size);
  }

  private Sequence sequence(Scope scope) {
    int depth = open.size();
    var instructions = new ArrayList<Instruction>();
    open.add(instructions);
    List<Instruction> parameters =
        scope.parameters().stream().map(this::translate).toList();
    for (Node node : uses.live(scope)) {
      Instruction instruction = translate(node);
      if (!fusions.isSwallowed(node)) {
        open.get(node.depth).add(instruction);
      }
    }
    List<Instruction> results = scope.results().stream()
        .map(result -> value(result, forms.needsTransformAsResult(result)))
        .toList();
    open.remove(depth);
    return new Sequence(depth, parameters, instructions, results);
  }

  private Instruction translate(Node node) {
    Step.Work work = node.operation.work();
    List<Instruction> inputs = inputs(node);
    for (int i = 0; i < node.inputs.size(); i++) {
      if (fusions.isSwallowed(node.input(i))) {
        List<Instruction> factors = inputs.get(i).inputs();
        inputs = List.of(factors.get(0), factors.get(1), inputs.get(1 - i));
        Kernel kernel = requireNonNull(node.operation.fusion()).multiplyAdd();
        work = new Step.Work("multiply-add", work.detail(), work.offset(), kernel, work.action());
      }
    }
    var regions = new ArrayList<Sequence>();
    node.regions.forEach(region -> regions.add(sequence(region)));
    var memory = new Instruction.Memory(
        node.has(Trait.RETAINING),
        node.has(Trait.TAKING_OVER),
        node.has(Trait.BRANCHING),
        target(node));
    var instruction = new Instruction(
        size++, node.depth, work, result(node, forms.isNtt(node)), inputs, regions, memory);
    computed[node.number] = instruction;
    return instruction;
  }

  private List<Instruction> inputs(Node node) {
    var inputs = new ArrayList<Instruction>(node.inputs.size());
    for (Node input : node.inputs) {
      inputs.add(value(input, forms.needsTransform(node, input)));
    }
    return inputs;
  }

  private @Nullable Target target(Node node) {
    EngineSpace space = node.operation.space();
    if (space != null && node.has(Trait.BUFFERED)) {
      return new Target.Polynomial(space, forms.isNtt(node));
    }
    Supplier<Object> fresh = node.operation.fresh();
    return fresh == null ? null : new Target.Other(node.type(), fresh);
  }

  private Instruction value(Node node, boolean inOtherForm) {
    if (inOtherForm && transformed[node.number] == null) {
      Instruction transform = transform(node);
      transformed[node.number] = transform;
      // It joins the value's own scope, so a loop never transforms what does not change.
      open.get(node.depth).add(transform);
    }
    return requireNonNull(inOtherForm ? transformed[node.number] : computed[node.number]);
  }

  private Instruction transform(Node node) {
    boolean ntt = !forms.isNtt(node);
    var work = new Step.Work(
        ntt ? Step.FORWARD : Step.INVERSE,
        "",
        node.operation.work().offset(),
        TRANSFORM,
        Action.GENERAL);
    var target = new Target.Polynomial(requireNonNull(node.operation.space()), ntt);
    return new Instruction(
        size++,
        node.depth,
        work,
        result(node, ntt),
        List.of(value(node, false)),
        List.of(),
        Instruction.Memory.writing(target));
  }

  private static Instruction.Result result(Node node, boolean ntt) {
    return new Instruction.Result(node.operation.type(), ntt, node.isSecret());
  }

  private static void findConstants(Sequence sequence, Set<Instruction> used) {
    for (Instruction instruction : sequence.instructions()) {
      addConstants(instruction.inputs(), used);
      instruction.regions().forEach(region -> findConstants(region, used));
    }
    addConstants(sequence.results(), used);
  }

  private static void addConstants(List<Instruction> values, Set<Instruction> used) {
    for (Instruction value : values) {
      if (value.depth() == Graph.CONSTANT_DEPTH) {
        used.add(value);
      }
    }
  }
}
