package org.polyring.ir.internal.lower;

import java.util.List;
import java.util.function.Supplier;
import org.polyring.ir.internal.lower.Node.FormRule;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;

/** Describes one step, then adds it to the function. */
public final class Emitter {
  private final Lowering lowering;
  private final Node node;
  private boolean partial;
  private boolean needsContext;

  Emitter(Lowering lowering, Node node) {
    this.lowering = lowering;
    this.node = node;
    for (Node input : node.inputs) {
      node.secret |= input.secret;
      node.variable |= input.variable;
    }
    node.secret &= node.type == null || !node.type.isEncrypted();
  }

  /** Names what the kernel depends on besides the step's name, type and inputs. */
  public Emitter detail(Object detail) {
    node.detail = detail;
    return this;
  }

  /** The kernel writes into {@link Call#out}, and works alike on coefficients and on NTT values. */
  public Emitter linear() {
    return inEitherForm().buffered();
  }

  /** The result has the form of the inputs, whichever it is. */
  public Emitter inEitherForm() {
    node.rule = FormRule.LINEAR;
    return this;
  }

  /** The kernel writes into {@link Call#out}, and wants NTT values where the ring has them. */
  public Emitter product() {
    node.rule = FormRule.PRODUCT;
    return buffered();
  }

  /** The kernel writes into {@link Call#out}. */
  public Emitter buffered() {
    node.buffered = node.space != null;
    return this;
  }

  /** The kernel writes into {@link Call#out}, which is no polynomial, but made by {@code fresh}. */
  public Emitter buffered(Supplier<Object> fresh) {
    node.buffers = new Node.Buffers(node.type(), fresh);
    return this;
  }

  /** This sum may swallow a step of the given name, and then runs {@code multiplyAdd}. */
  public Emitter fusing(String product, Kernel multiplyAdd) {
    node.fusion = new Node.Fusion(product, multiplyAdd);
    return this;
  }

  /** The result may be an input, a part of one, or may hold one. */
  public Emitter retaining() {
    node.retains = true;
    return this;
  }

  /** The step updates each tensor that it keeps, or passes it on once; see {@link Sharing}. */
  public Emitter takingOver() {
    node.takesOver = true;
    return this;
  }

  /** The step runs at most one of its regions, once. */
  public Emitter branching() {
    node.branches = true;
    return this;
  }

  /** The kernel refuses some values, so it must not run where the program would not run it. */
  public Emitter partial() {
    partial = true;
    return this;
  }

  /** The step touches memory or prints, so it is never moved, merged or dropped. */
  public Emitter effect() {
    node.effect = true;
    node.variable = true;
    return this;
  }

  /** The kernel needs {@link Call#context}, so it never runs while compiling. */
  public Emitter inContext() {
    needsContext = true;
    return this;
  }

  /** A frame does this in place of running the kernel. */
  public Emitter action(Action action) {
    node.action = action;
    return this;
  }

  /** The result is public, whatever the inputs are. */
  public Emitter declassifying() {
    node.secret = false;
    return this;
  }

  public Emitter regions(List<Scope> regions) {
    node.regions = regions;
    for (Scope region : regions) {
      node.effect |= region.nodes.stream().anyMatch(inner -> inner.effect);
      node.secret |= region.results.stream().anyMatch(result -> result.secret);
      node.variable |= region.results.stream().anyMatch(result -> result.variable);
    }
    return this;
  }

  /** Adds a step whose {@link #action} needs no kernel. */
  public Node emit() {
    return emit(node.kernel);
  }

  /** Returns the new node, or an earlier one that computes the same. */
  public Node emit(Kernel kernel) {
    node.kernel = kernel;
    return lowering.add(node, partial, needsContext);
  }
}
