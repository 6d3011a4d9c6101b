package org.polyring.ir.internal.lower;

import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.run.Slot;
import org.polyring.ir.internal.run.Step;
import org.polyring.ir.internal.value.EngineSpace;

/** A value in a lowered function, and the step that computes it. It compares by identity. */
public final class Node {
  /** In which form a step takes and gives polynomials whose ring has an NTT. */
  enum FormRule {
    /** Each in the form that its type names. */
    AS_TYPED,
    /** All in one form, whichever it is. */
    LINEAR,
    /** All in NTT form. */
    PRODUCT
  }

  /** Makes buffers. Steps with equal keys may use each other's. */
  record Buffers(Object key, Supplier<Object> fresh) {}

  /** The kernel that a sum takes over when one of its terms is a product used nowhere else. */
  record Fusion(String product, Kernel multiplyAdd) {}

  // What the step is. Emitter sets these.
  String name;
  Node[] inputs;
  Kernel kernel = call -> Kernel.NOTHING;
  Action action = Action.GENERAL;
  final @Nullable ValueType type;
  final int offset;
  int number;
  Object detail = "";
  List<Scope> regions = List.of();
  Scope scope;
  FormRule rule = FormRule.AS_TYPED;

  @Nullable
  Fusion fusion;

  @Nullable
  EngineSpace space;

  @Nullable
  Object known;

  @Nullable
  Buffers buffers;

  boolean buffered;
  boolean retains;
  boolean takesOver;
  boolean branches;
  boolean effect;
  boolean secret;
  boolean constant;
  boolean variable;

  // What the passes find out, in their order.
  int uses;
  int needed;
  int wanted;
  boolean ntt;

  @Nullable
  Node transformed;

  List<Node> shared = List.of();
  boolean escapes;

  @Nullable
  Node lastUser;

  @Nullable
  Node firstDying;

  @Nullable
  Node nextDying;

  @Nullable
  Slot slot;

  int buffer = Step.NO_BUFFER;

  Node(String name, @Nullable ValueType type, Node[] inputs, Scope scope, int offset) {
    this.name = name;
    this.type = type;
    this.inputs = inputs;
    this.scope = scope;
    this.offset = offset;
  }

  public boolean is(String stepName) {
    return name.equals(stepName);
  }

  /** Returns the type of a step that has one result. */
  public ValueType type() {
    return Objects.requireNonNull(type);
  }

  public Node input(int i) {
    return inputs[i];
  }

  public List<Node> inputs() {
    return List.of(inputs);
  }

  /** Returns what tells this step from others with its name and inputs. */
  public Object detail() {
    return detail;
  }

  /** Tells whether the value will be computed while compiling. */
  public boolean isConstant() {
    return constant;
  }

  /** Returns the value of a scalar that is known while compiling, and otherwise null. */
  public @Nullable Cells known() {
    return (Cells) known;
  }

  /** Tells whether the value may depend on a function's arguments, or on what a loop carries. */
  public boolean isVariable() {
    return variable;
  }

  /** Returns how many slots the value takes: the results of a loop or a branch have one each. */
  int width() {
    return hasResultSlots() ? Math.max(1, regions.get(0).results.size()) : 1;
  }

  boolean hasResultSlots() {
    return action instanceof Action.Loop || action instanceof Action.Branch;
  }

  Slot slot() {
    return Objects.requireNonNull(slot);
  }

  boolean hasConstantInputs() {
    for (Node input : inputs) {
      if (!input.constant) {
        return false;
      }
    }
    return true;
  }

  boolean hasTwoForms() {
    return space != null && space.ring().hasNtt();
  }
}
