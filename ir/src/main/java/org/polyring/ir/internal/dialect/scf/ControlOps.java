package org.polyring.ir.internal.dialect.scf;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.ArrayList;
import java.util.List;
import org.polyring.internal.syntax.Lexer;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.lower.Scope;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.syntax.OpParser;

/** Loops and branches. */
public final class ControlOps {
  private static final String FOR = "scf.for";
  private static final String IF = "scf.if";
  private static final String YIELD = "scf.yield";

  private ControlOps() {}

  public static Dialect dialect() {
    return new Dialect("scf").ops(List.of(loop(), branch(), yields()));
  }

  private static OpDef loop() {
    return new OpDef(FOR, ANY, ANY)
        .regions(1, YIELD)
        .syntax(ControlOps::parseLoop)
        .verify(op -> {
          ValueType counter = op.type(0);
          op.require(
              !(counter instanceof RankedTensorType) && Types.isInteger(counter),
              "counts with an index or a signless integer, not %s",
              counter);
          op.requireType("its upper bound", op.type(1), counter);
          op.requireType("its step", op.type(2), counter);
          Loops.verify(op, Loops.BOUNDS, counter);
        })
        .exposes(operand -> operand < Loops.BOUNDS, "a loop bound")
        .flow((op, operand) -> Loops.carried(op, operand - Loops.BOUNDS))
        .lowerAll((op, b) -> Loops.lower(op, b, b.operands(op)));
  }

  private static void parseLoop(OpParser p, Op op) {
    Lexer in = p.in();
    var names = new ArrayList<Value>();
    names.add(Loops.parseAssignment(p, op));
    in.expect("to");
    p.operand(op);
    in.expect("step");
    p.operand(op);
    Loops.parseCarried(p, op, names);
    ValueType counter = in.accept(":") ? p.type() : Types.INDEX;
    for (int i = 0; i < Loops.BOUNDS; i++) {
      p.check(op, i, counter);
    }
    p.regionWithImplicitEnd(op, names);
    p.dictionary(op);
  }

  private static OpDef branch() {
    return new OpDef(IF, 1, ANY)
        .regions(2, YIELD)
        .syntax((p, op) -> {
          p.operand(op);
          p.check(op, 0, Types.BOOLEAN);
          p.optionalResults(op);
          p.regionWithImplicitEnd(op, List.of());
          if (p.in().accept("else")) {
            p.regionWithImplicitEnd(op, List.of());
          } else {
            p.emptyRegion(op);
          }
          p.dictionary(op);
        })
        .verify(op -> {
          op.requireType("its condition", op.type(0), Types.BOOLEAN);
          op.require(!op.region(0).isEmpty(), "needs a 'then' region");
          op.require(
              op.results().isEmpty() || !op.region(1).isEmpty(), "has results, so it needs 'else'");
          op.regions()
              .forEach(arm -> op.require(arm.arguments().isEmpty(), "takes no block arguments"));
          op.requireYields(op.resultTypes());
        })
        .exposes(operand -> true, "a branch condition")
        .lowerAll(ControlOps::lowerBranch);
  }

  private static List<Node> lowerBranch(Op op, Lowering b) {
    Cells known = b.operand(op, 0).known();
    if (known != null) {
      Region taken = op.region(known.isZero(0) ? 1 : 0);
      return taken.isEmpty() ? List.of() : b.expand(taken, List.of());
    }
    List<Scope> arms = op.regions().stream()
        .filter(arm -> !arm.isEmpty())
        .map(arm -> b.region(arm, b.operand(op, 0).isVariable()))
        .toList();
    return b.results(
        op,
        b.step(IF, null, b.operands(op))
            .regions(arms)
            .branching()
            .retaining()
            .action(new Action.Branch())
            .emit());
  }

  private static OpDef yields() {
    return new OpDef(YIELD, ANY, 0)
        .terminates(FOR, IF)
        .syntax(OpParser::yielded)
        .flow((op, operand) -> op.parent().is(FOR)
            ? Loops.carried(op.parent(), operand)
            : List.of(op.parent().results().get(operand)));
  }
}
