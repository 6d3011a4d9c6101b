package org.polyring.ir.internal.dialect.affine;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.memref.AccessOps;
import org.polyring.ir.internal.dialect.scf.Loops;
import org.polyring.ir.internal.dialect.tensor.TensorOps;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.syntax.OpParser;

/** The affine dialect's loop, its arithmetic on indices, and its loads and stores. */
public final class AffineOps {
  private static final String FOR = "affine.for";
  private static final String YIELD = "affine.yield";
  private static final String LOWER = "lowerBoundMap";
  private static final String UPPER = "upperBoundMap";

  private AffineOps() {}

  public static Dialect dialect() {
    return new Dialect("affine")
        .attribute("affine_map", AffineMap::read)
        .ops(List.of(loop(), yields(), load(), store()))
        .ops(List.of(
            apply("affine.apply", Math::max),
            apply("affine.max", Math::max),
            apply("affine.min", Math::min)));
  }

  private static AffineMap map(Op op, String name) {
    AffineMap map = op.attribute(name, AffineMap.class, "an affine map");
    op.require(map.resultCount() > 0, "needs '%s' to have a result", name);
    return map;
  }

  /** Returns how many of a loop's operands go into its bounds. The rest are carried. */
  private static int boundOperands(Op loop) {
    return map(loop, LOWER).inputCount() + map(loop, UPPER).inputCount();
  }

  private static OpDef loop() {
    return new OpDef(FOR, ANY, ANY)
        .regions(1, YIELD)
        .syntax(AffineOps::parseLoop)
        .verify(op -> {
          for (int i = 0; i < boundOperands(op); i++) {
            op.requireType("each bound", op.type(i), Types.INDEX);
          }
          BigInteger step = op.integer("step");
          op.require(step.signum() > 0 && step.bitLength() < Long.SIZE, "needs a positive step");
          Loops.verify(op, boundOperands(op), Types.INDEX);
        })
        .exposes((op, operand) -> operand < boundOperands(op) ? "a loop bound" : null)
        .flow((op, operand) -> Loops.carried(op, operand - boundOperands(op)))
        .lowerAll((op, b) -> {
          List<Node> operands = b.operands(op);
          int split = map(op, LOWER).inputCount();
          var inputs = new ArrayList<>(List.of(
              evaluate(b, map(op, LOWER), operands.subList(0, split), Math::max),
              evaluate(b, map(op, UPPER), operands.subList(split, boundOperands(op)), Math::min),
              b.constant(Cells.index(op.integer("step").longValue()))));
          inputs.addAll(operands.subList(boundOperands(op), operands.size()));
          return Loops.lower(op, b, inputs);
        });
  }

  private static void parseLoop(OpParser p, Op op) {
    Lexer in = p.in();
    var arguments = new ArrayList<Value>();
    int offset = in.offset();
    arguments.add(new Value(in.expect(Kind.VALUE, "a name such as %i"), Types.INDEX, offset));
    p.skipLocation();
    in.expect("=");
    parseBound(p, op, LOWER, "max");
    in.expect("to");
    parseBound(p, op, UPPER, "min");
    p.set(op, "step", IntegerLiteral.of(in.accept("step") ? in.integer() : BigInteger.ONE));
    Loops.parseCarried(p, op, arguments);
    p.regionWithImplicitEnd(op, arguments);
    p.dictionary(op);
  }

  private static void parseBound(OpParser p, Op op, String name, String ofSeveral) {
    Lexer in = p.in();
    boolean several = in.accept(ofSeveral);
    if (in.at(Kind.VALUE)) {
      p.operand(op);
      p.set(op, name, AffineMap.identity());
    } else if (in.at(Kind.INTEGER) || in.at("-")) {
      p.set(op, name, AffineMap.constant(p.attributes().word()));
    } else {
      parseApplication(p, op, name);
      p.early(
          op,
          () -> op.require(
              several || map(op, name).resultCount() == 1,
              "needs '%s' before a bound of several results",
              ofSeveral));
    }
  }

  /** Reads {@code #map(%d)[%s]}. */
  private static void parseApplication(OpParser p, Op op, String name) {
    int before = op.operands().size();
    p.set(op, name, p.attributes().attribute());
    p.operands(op, "(", ")");
    if (p.in().at("[")) {
      p.operands(op, "[", "]");
    }
    p.early(op, () -> requireInputs(op, name, op.operands().size() - before));
  }

  private static void requireInputs(Op op, String name, int given) {
    int due = map(op, name).inputCount();
    op.require(given == due, "gives its map %s operands, but it takes %s", given, due);
  }

  private static Node evaluate(
      Lowering b, AffineMap map, List<Node> operands, LongBinaryOperator choice) {
    return b.step("affine.apply", Types.INDEX, operands)
        // A map of several results is a maximum in one place and a minimum in another.
        .detail(List.of(map, choice))
        .partial()
        .emit(call -> {
          long[] inputs = new long[call.count()];
          Arrays.setAll(inputs, call::word);
          return Cells.index(map.at(inputs).reduce(choice).orElseThrow());
        });
  }

  private static OpDef yields() {
    return new OpDef(YIELD, ANY, 0)
        .terminates(FOR)
        .syntax(OpParser::yielded)
        .flow((op, operand) -> Loops.carried(op.parent(), operand));
  }

  private static OpDef apply(String name, LongBinaryOperator choice) {
    return new OpDef(name, ANY, 1)
        .syntax((p, op) -> {
          parseApplication(p, op, "map");
          p.dictionary(op);
          p.result(op, Types.INDEX);
        })
        .verify(op -> {
          requireInputs(op, "map", op.operands().size());
          op.require(
              !op.is("affine.apply") || map(op, "map").resultCount() == 1,
              "needs a map of one result");
          op.requireType("its type", op.sameType(), Types.INDEX);
        })
        .exposes(operand -> true, "an index")
        .lower((op, b) -> evaluate(b, map(op, "map"), b.operands(op), choice));
  }

  private static OpDef load() {
    return AccessOps.loading(
            "affine.load", AffineOps::parseSubscripts, op -> verifySubscripts(op, 0))
        .lower((op, b) -> AccessOps.load(op, b, withIndices(op, b, 0)));
  }

  private static OpDef store() {
    return AccessOps.storing(
            "affine.store", AffineOps::parseSubscripts, op -> verifySubscripts(op, 1))
        .lowerAll((op, b) -> AccessOps.store(op, b, withIndices(op, b, 1)));
  }

  /** Reads {@code %memref[%i + 1, 0] : type}. */
  private static void parseSubscripts(OpParser p, Op op) {
    int memref = op.operands().size();
    p.operand(op);
    p.set(op, "map", AffineMap.readSubscripts(p.attributes(), () -> p.operand(op)));
    p.colon(op);
    p.check(op, memref, p.type());
    p.checkFrom(op, memref + 1, Types.INDEX);
  }

  /** Unlike other maps, that of a memref without axes has no result. */
  private static AffineMap subscripts(Op op) {
    return op.attribute("map", AffineMap.class, "an affine map");
  }

  private static void verifySubscripts(Op op, int memref) {
    int rank = AccessOps.shape(op, memref).size();
    AffineMap map = subscripts(op);
    op.require(map.resultCount() == rank, "needs %s indices, but has %s", rank, map.resultCount());
    TensorOps.verifyIndices(op, memref + 1, Collections.nCopies(map.inputCount(), -1));
  }

  /** Returns an op's operands, with the results of its map in place of the map's inputs. */
  private static List<Node> withIndices(Op op, Lowering b, int memref) {
    List<Node> operands = b.operands(op);
    List<Node> inputs = operands.subList(memref + 1, operands.size());
    var all = new ArrayList<>(operands.subList(0, memref + 1));
    for (int axis = 0; axis < subscripts(op).resultCount(); axis++) {
      all.add(evaluate(b, subscripts(op).result(axis), inputs, Math::max));
    }
    return all;
  }
}
