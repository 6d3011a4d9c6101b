package org.polyring.ir.internal.ops;

import static org.polyring.ir.internal.syntax.OpDef.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.lower.Call;
import org.polyring.ir.internal.lower.Kernel;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.lower.Scope;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.syntax.Region;
import org.polyring.ir.internal.syntax.Value;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.Types;

/** Loops and branches. */
final class ControlOps {
  private static final String FOR = "scf.for";
  private static final String IF = "scf.if";
  private static final String YIELD = "scf.yield";

  /** A loop's operands start with its lower bound, its upper bound and its step. */
  private static final int BOUNDS = 3;

  /** A loop with known bounds is unrolled if that gives at most so many ops. */
  private static final int MAX_UNROLLED = 1024;

  private ControlOps() {}

  static List<OpDef> all() {
    return List.of(loop(), branch(), yields());
  }

  private static OpDef loop() {
    return new OpDef(FOR, ANY, ANY)
        .regions(1, YIELD)
        .syntax(ControlOps::parseLoop)
        .verify(op -> {
          Type counter = op.type(0);
          op.require(
              !(counter instanceof TensorType) && ArithOps.isInteger(counter),
              "counts with an index or a signless integer, not %s",
              counter);
          op.requireType("its upper bound", op.type(1), counter);
          op.requireType("its step", op.type(2), counter);
          List<Type> carried = op.operandTypes().subList(BOUNDS, op.operands().size());
          op.requireType("its results", op.resultTypes(), carried);
          op.requireType(
              "its block's arguments", op.region(0).argumentTypes(), prepend(counter, carried));
          op.requireYields(op.resultTypes());
        })
        .exposes(operand -> operand < BOUNDS, "a loop bound")
        .flow((op, operand) -> operand < BOUNDS ? List.of() : carried(op, operand - BOUNDS))
        .lowerAll(ControlOps::lowerLoop);
  }

  private static List<Value> carried(Op loop, int i) {
    return List.of(loop.region(0).arguments().get(i + 1), loop.results().get(i));
  }

  private static void parseLoop(OpParser p, Op op) {
    Lexer in = p.in();
    var names = new ArrayList<Value>();
    Runnable assignment = () -> {
      int offset = in.offset();
      String name = in.expect(Kind.VALUE, "a name such as %i");
      in.expect("=");
      p.operand(op);
      names.add(new Value(name, op.type(op.operands().size() - 1), offset));
    };
    assignment.run();
    in.expect("to");
    p.operand(op);
    in.expect("step");
    p.operand(op);
    if (in.accept("iter_args")) {
      in.expect("(");
      in.list(")", assignment);
      p.optionalResults(op);
    }
    if (op.resultTypes().size() != names.size() - 1) {
      throw in.error(op.offset(), "a loop needs one result type for each of its iter_args");
    }
    Type counter = in.accept(":") ? p.type() : Types.INDEX;
    for (int i = 0; i < op.operands().size(); i++) {
      p.check(op, i, i < BOUNDS ? counter : op.resultTypes().get(i - BOUNDS));
    }
    p.regionWithImplicitEnd(op, names);
    p.dictionary(op);
  }

  private static List<Node> lowerLoop(Op op, Lowering b) {
    List<Node> operands = b.operands(op);
    Region body = op.region(0);
    Cells from = operands.get(0).known();
    Cells to = operands.get(1).known();
    Cells step = operands.get(2).known();
    if (from != null && to != null && step != null && step.signed(0, 0).signum() > 0) {
      long trips = trips(from, to, step);
      if (trips <= MAX_UNROLLED / body.size() && b.mayExpand(trips * body.size())) {
        List<Node> carried = operands.subList(BOUNDS, operands.size());
        for (long trip = 0; trip < trips; trip++) {
          carried = b.expand(body, prepend(b.constant(counter(from, step, trip)), carried));
        }
        return carried;
      }
    }
    return b.results(
        op,
        b.step(FOR, null, operands)
            .regions(List.of(b.region(body)))
            .retaining()
            .takingOver()
            .emit(ControlOps::runLoop));
  }

  private static Object runLoop(Call call) {
    if (call.cells(2).signed(0, 0).signum() <= 0) {
      throw new IllegalArgumentException("the step of a loop must be positive");
    }
    Object[] carried =
        IntStream.range(BOUNDS, call.count()).mapToObj(call::value).toArray();
    long trips = trips(call.cells(0), call.cells(1), call.cells(2));
    for (long trip = 0; trip < trips; trip++) {
      var arguments = new Object[carried.length + 1];
      arguments[0] = counter(call.cells(0), call.cells(2), trip);
      System.arraycopy(carried, 0, arguments, 1, carried.length);
      carried = call.run(0, arguments);
    }
    return carried;
  }

  private static long trips(Cells from, Cells to, Cells step) {
    BigInteger span = to.signed(0, 0).subtract(from.signed(0, 0)).max(BigInteger.ZERO);
    BigInteger stride = step.signed(0, 0);
    BigInteger trips = span.add(stride).subtract(BigInteger.ONE).divide(stride);
    return trips.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
  }

  private static Cells counter(Cells from, Cells step, long trip) {
    return Cells.ofIntegers(from.element(), i -> from.signed(0, 0)
        .add(step.signed(0, 0).multiply(BigInteger.valueOf(trip))));
  }

  private static <T> List<T> prepend(T first, List<T> rest) {
    var all = new ArrayList<>(rest);
    all.add(0, first);
    return all;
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
    List<Scope> arms =
        op.regions().stream().filter(arm -> !arm.isEmpty()).map(b::region).toList();
    int count = arms.size();
    return b.results(
        op,
        b.step(IF, null, b.operands(op)).regions(arms).branching().retaining().emit(call -> {
          int arm = call.word(0) == 0 ? 1 : 0;
          return arm < count ? call.run(arm) : Kernel.NOTHING;
        }));
  }

  private static OpDef yields() {
    return new OpDef(YIELD, ANY, 0)
        .terminates(FOR, IF)
        .syntax(OpParser::yielded)
        .flow((op, operand) -> op.parent().is(FOR)
            ? carried(op.parent(), operand)
            : List.of(op.parent().results().get(operand)));
  }
}
