package org.polyring.ir.internal.dialect.scf;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Region;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Action;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.syntax.OpParser;

/** What {@code scf.for} and {@code affine.for} share. */
public final class Loops {
  /** A lowered loop's inputs start with its lower bound, its upper bound and its step. */
  static final int BOUNDS = 3;

  /** A loop with known bounds is unrolled if that gives at most so many ops. */
  private static final int MAX_UNROLLED = 1024;

  private Loops() {}

  /** Reads {@code iter_args(%a = %x) -> (T)} if it is there, and adds to the block's arguments. */
  public static void parseCarried(OpParser p, Op op, List<Value> arguments) {
    int first = op.operands().size();
    if (p.in().accept("iter_args")) {
      p.in().expect("(");
      p.in().list(")", () -> arguments.add(parseAssignment(p, op)));
      p.optionalResults(op);
    }
    if (op.resultTypes().size() != op.operands().size() - first) {
      throw p.in().error(op.offset(), "a loop needs one result type for each of its iter_args");
    }
    for (int i = first; i < op.operands().size(); i++) {
      p.check(op, i, op.resultTypes().get(i - first));
    }
  }

  /** Reads {@code %name = %operand}. */
  static Value parseAssignment(OpParser p, Op op) {
    int offset = p.in().offset();
    String name = p.in().expect(Kind.VALUE, "a name such as %i");
    p.skipLocation();
    p.in().expect("=");
    p.operand(op);
    return new Value(name, op.type(op.operands().size() - 1), offset);
  }

  /** Checks the values that a loop carries, which follow the operands of its bounds. */
  public static void verify(Op op, int bounds, ValueType counter) {
    List<ValueType> carried = op.operandTypes().subList(bounds, op.operands().size());
    op.requireType("its results", op.resultTypes(), carried);
    op.requireType(
        "its block's arguments", op.region(0).argumentTypes(), prepend(counter, carried));
    op.requireYields(op.resultTypes());
  }

  /** Returns the argument and the result that one carried value becomes. */
  public static List<Value> carried(Op loop, int i) {
    return List.of(loop.region(0).arguments().get(i + 1), loop.results().get(i));
  }

  /** Lowers a loop, given its three bounds and then the values that it carries. */
  public static List<Node> lower(Op op, Lowering b, List<Node> operands) {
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
        b.step(op.name(), null, operands)
            .regions(
                List.of(b.region(body, operands.stream().limit(BOUNDS).anyMatch(Node::isVariable))))
            .action(Types.isWord(operands.get(0).type()) ? new Action.Loop() : Action.GENERAL)
            .retaining()
            .takingOver()
            .emit(Loops::runLoop));
  }

  /** Serves counters of more than 64 bits. */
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
}
