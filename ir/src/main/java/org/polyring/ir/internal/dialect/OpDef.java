package org.polyring.ir.internal.dialect;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Meaning;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.OpParser;

/**
 * Everything about one kind of op: its syntax, its rules, how secrets pass through it, and its
 * meaning. A definition is set up once, in a static initializer, and only read afterwards.
 */
public final class OpDef {

  private final int operandCount;
  private final int resultCount;
  private int regionCount;
  private boolean isolated;
  private @Nullable String terminator;
  private List<String> parents = List.of();
  BiConsumer<OpParser, Op> syntax = OpParser::functional;
  Consumer<Op> verifier = op -> {};
  Consumer<Op> symbolVerifier = op -> {};

  private final String name;
  BiFunction<Op, Integer, List<Value>> flow = (op, operand) -> op.results();
  BiFunction<Op, Integer, @Nullable String> exposure = (op, operand) -> null;
  Meaning meaning = (op, lowering) -> {
    throw op.refusal("cannot run inside a function");
  };

  /** Starts the definition of an op with so many operands and results. */
  public OpDef(String name, int operandCount, int resultCount) {
    this.name = name;
    this.operandCount = operandCount;
    this.resultCount = resultCount;
  }

  /** Gives it regions, and names the op that ends each, if any must. */
  public OpDef regions(int count, @Nullable String endedBy) {
    regionCount = count;
    terminator = endedBy;
    return this;
  }

  /** Hides outer values from its regions. */
  public OpDef isolated() {
    isolated = true;
    return this;
  }

  /** Makes it the terminator of the regions of some ops. */
  public OpDef terminates(String... parentNames) {
    parents = List.of(parentNames);
    return this;
  }

  /** Sets how the text after its name is read. The generic syntax needs no help. */
  public OpDef syntax(BiConsumer<OpParser, Op> reader) {
    syntax = reader;
    return this;
  }

  public OpDef verify(Consumer<Op> rules) {
    verifier = rules;
    return this;
  }

  /** Sets the rules that involve other symbols. They run once all else is sound. */
  public OpDef verifySymbols(Consumer<Op> rules) {
    symbolVerifier = rules;
    return this;
  }

  /** Sets which values depend on an operand. By default, all results do. */
  public OpDef flow(BiFunction<Op, Integer, List<Value>> dependents) {
    flow = dependents;
    return this;
  }

  /** Marks operands that timing or output would show, and says as what. */
  public OpDef exposes(IntPredicate operands, String role) {
    return exposes((op, operand) -> operands.test(operand) ? role : null);
  }

  public OpDef exposes(BiFunction<Op, Integer, @Nullable String> role) {
    exposure = role;
    return this;
  }

  /** Sets its meaning: one step, which keeps no operand and cannot fail. */
  public OpDef evaluate(Function<Op, Kernel> kernel) {
    return lower((op, lowering) -> lowering.step(op).emit(kernel.apply(op)));
  }

  /** Sets its meaning: the steps that give its one result. */
  public OpDef lower(BiFunction<Op, Lowering, Node> steps) {
    return lowerAll((op, lowering) -> List.of(steps.apply(op, lowering)));
  }

  public OpDef lowerAll(Meaning steps) {
    meaning = steps;
    return this;
  }

  OpKind kind() {
    return new OpKind(name, operandCount, resultCount, regionCount, isolated, terminator, parents);
  }
}
