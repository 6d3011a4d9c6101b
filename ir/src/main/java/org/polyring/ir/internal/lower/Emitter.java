package org.polyring.ir.internal.lower;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.lower.Operation.FormRule;
import org.polyring.ir.internal.lower.Operation.Fusion;
import org.polyring.ir.internal.lower.Operation.Trait;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.run.Step;
import org.polyring.ir.internal.value.EngineSpace;

/** Describes one step, then adds it to the function. */
public final class Emitter {
  private static final Kernel NO_KERNEL = call -> Kernel.NOTHING;

  private final GraphBuilder graph;
  private final String name;
  private final int offset;
  private final @Nullable ValueType type;
  private final @Nullable EngineSpace space;
  private final List<Node> inputs;

  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private Object detail = "";
  private Action action = Action.GENERAL;
  private FormRule rule = FormRule.AS_TYPED;
  private List<Scope> regions = List.of();
  private @Nullable Fusion fusion;
  private @Nullable Supplier<Object> fresh;
  private boolean secret;
  private boolean variable;

  Emitter(
      GraphBuilder graph,
      String name,
      int offset,
      @Nullable ValueType type,
      @Nullable EngineSpace space,
      List<Node> inputs) {
    this.graph = graph;
    this.name = name;
    this.offset = offset;
    this.type = type;
    this.space = space;
    this.inputs = List.copyOf(inputs);
    inputs.forEach(this::dependOn);
    secret &= type == null || !type.isEncrypted();
  }

  /** Names what the kernel depends on besides the step's name, type and inputs. */
  public Emitter detail(Object detail) {
    this.detail = detail;
    return this;
  }

  /** The kernel writes into {@link Call#out}, and works alike on coefficients and on NTT values. */
  public Emitter linear() {
    return inEitherForm().buffered();
  }

  /** The result has the form of the inputs, whichever it is. */
  public Emitter inEitherForm() {
    rule = FormRule.LINEAR;
    return this;
  }

  /** The kernel writes into {@link Call#out}, and wants NTT values where the ring has them. */
  public Emitter product() {
    rule = FormRule.PRODUCT;
    return buffered();
  }

  /** The kernel writes into {@link Call#out}. */
  public Emitter buffered() {
    return with(Trait.BUFFERED);
  }

  /** The kernel writes into {@link Call#out}, which is no polynomial, but made by {@code fresh}. */
  public Emitter buffered(Supplier<Object> fresh) {
    this.fresh = fresh;
    return this;
  }

  /** This sum may swallow a step of the given name, and then runs {@code multiplyAdd}. */
  public Emitter fusing(String product, Kernel multiplyAdd) {
    fusion = new Fusion(product, multiplyAdd);
    return this;
  }

  /** The result may be an input, a part of one, or may hold one. */
  public Emitter retaining() {
    return with(Trait.RETAINING);
  }

  /** The step updates each tensor that it keeps, or passes it on once, so it may work in place. */
  public Emitter takingOver() {
    return with(Trait.TAKING_OVER);
  }

  /** The step runs at most one of its regions, once. */
  public Emitter branching() {
    return with(Trait.BRANCHING);
  }

  /** The kernel refuses some values, so it must not run where the program would not run it. */
  public Emitter partial() {
    return with(Trait.PARTIAL);
  }

  /** The step touches memory or prints, so it is never moved, merged or dropped. */
  public Emitter effect() {
    variable = true;
    return with(Trait.EFFECT);
  }

  /** The kernel needs {@link Call#context}, so it never runs while compiling. */
  public Emitter inContext() {
    return with(Trait.IN_CONTEXT);
  }

  /** A frame does this in place of running the kernel. */
  public Emitter action(Action action) {
    this.action = action;
    return this;
  }

  /** The result is public, whatever the inputs are. */
  public Emitter declassifying() {
    return secret(false);
  }

  /** The result is secret or not, whatever the inputs are. */
  Emitter secret(boolean secret) {
    this.secret = secret;
    return this;
  }

  /** The kernel or the action runs these regions. */
  public Emitter regions(List<Scope> regions) {
    this.regions = List.copyOf(regions);
    for (Scope region : regions) {
      region.results().forEach(this::dependOn);
      if (region.nodes().stream().anyMatch(inner -> inner.has(Trait.EFFECT))) {
        traits.add(Trait.EFFECT);
      }
    }
    return this;
  }

  /** Adds a step whose {@link #action} needs no kernel. */
  public Node emit() {
    return emit(NO_KERNEL);
  }

  /** Returns the new node, or an earlier one that computes the same. */
  public Node emit(Kernel kernel) {
    return graph.add(operation(kernel), inputs, regions, new Dependence(secret, variable));
  }

  /** Adds a parameter to the present scope, in place of a step. */
  Node emitParameter(Dependence dependence) {
    return graph.addParameter(operation(NO_KERNEL), dependence);
  }

  private Operation operation(Kernel kernel) {
    var work = new Step.Work(name, detail, offset, kernel, action);
    return new Operation(work, type, space, EnumSet.copyOf(traits), rule, fusion, fresh);
  }

  private Emitter with(Trait trait) {
    traits.add(trait);
    return this;
  }

  private void dependOn(Node value) {
    secret |= value.isSecret();
    variable |= value.isVariable();
  }
}
