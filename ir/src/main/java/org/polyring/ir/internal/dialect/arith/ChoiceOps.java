package org.polyring.ir.internal.dialect.arith;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.WordKernel;
import org.polyring.ir.internal.syntax.AttributeParser;

/** The arith dialect's comparisons, and {@code select}. */
final class ChoiceOps {
  // The predicates, in the order of their numbers in generic syntax.
  private static final List<String> ON_INTEGERS =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");
  private static final List<String> ON_FLOATS = List.of(
      "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
      "une", "uno", "true");

  // A relation is a set of these outcomes. Outcome k of Integer.signum has bit k + 1.
  private static final int LESS = 1;
  private static final int EQUAL = 2;
  private static final int GREATER = 4;

  private ChoiceOps() {}

  static List<OpDef> all() {
    return List.of(compareIntegers(), compareFloats(), select());
  }

  private static OpDef comparison(String name, List<String> predicates, Consumer<Op> operands) {
    return new OpDef(name, 2, 1)
        .syntax((p, op) -> {
          int predicate = predicates.indexOf(AttributeParser.unquote(p.in().peek()));
          if (predicate < 0 || p.in().at(Kind.SYMBOL)) {
            throw p.in().expected("one of " + String.join(", ", predicates));
          }
          p.in().advance();
          p.in().expect(",");
          p.set(op, "predicate", IntegerLiteral.of(BigInteger.valueOf(predicate)));
          p.operands(op);
          ArithOps.skipFlags(p);
          p.result(op, Types.like(p.typeOfOperands(op), Types.BOOLEAN));
        })
        .verify(op -> {
          op.position("predicate", predicates.size() - 1);
          operands.accept(op);
          op.requireType("its second operand", op.type(1), op.type(0));
          op.requireType("its result", op.resultType(), Types.like(op.type(0), Types.BOOLEAN));
        });
  }

  private static int relation(String predicate) {
    return switch (predicate.substring(predicate.length() - 2)) {
      case "eq" -> EQUAL;
      case "ne" -> LESS | GREATER;
      case "lt" -> LESS;
      case "le" -> LESS | EQUAL;
      case "gt" -> GREATER;
      case "ge" -> GREATER | EQUAL;
      default -> predicate.equals("ord") || predicate.equals("true") ? LESS | EQUAL | GREATER : 0;
    };
  }

  private static int holds(int relation, int order) {
    return relation >> (order + 1) & 1;
  }

  private static OpDef compareIntegers() {
    return comparison("arith.cmpi", ON_INTEGERS, op -> ArithOps.requireInteger(op, op.type(0)))
        .lower((op, b) -> {
          String predicate = ON_INTEGERS.get(op.integer("predicate").intValue());
          boolean unsigned = predicate.startsWith("u");
          int relation = relation(predicate);
          // Sign extension keeps the unsigned order, and flipping the top bit makes it the signed
          // one.
          long flip = unsigned ? Long.MIN_VALUE : 0;
          return Elementwise.emit(
              op,
              b.step(op),
              new WordKernel.Comparison(
                  flip, holds(relation, -1), holds(relation, 0), holds(relation, 1)),
              call -> ArithOps.zip(
                  call,
                  op.resultType(),
                  unsigned ? ArithOps.Reading.UNSIGNED : ArithOps.Reading.SIGNED,
                  (x, y) -> BigInteger.valueOf(holds(relation, x.compareTo(y)))));
        });
  }

  private static OpDef compareFloats() {
    return comparison("arith.cmpf", ON_FLOATS, op -> op.scalars(op.type(0), Real.class, "floats"))
        .lower((op, b) -> {
          String predicate = ON_FLOATS.get(op.integer("predicate").intValue());
          int relation = relation(predicate);
          int ifUnordered = predicate.startsWith("u") || predicate.equals("true") ? 1 : 0;
          return Elementwise.emit(op, b.step(op), (left, right, unused) -> {
            double x = Double.longBitsToDouble(left);
            double y = Double.longBitsToDouble(right);
            return Double.isNaN(x) || Double.isNaN(y)
                ? ifUnordered
                : holds(relation, x < y ? -1 : x > y ? 1 : 0);
          });
        });
  }

  private static OpDef select() {
    return new OpDef("arith.select", 3, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          ValueType first = p.type();
          boolean both = p.in().accept(",");
          p.check(op, 0, both ? first : Types.BOOLEAN);
          p.result(op, both ? p.type() : first);
          p.checkFrom(op, 1, op.resultType());
        })
        .verify(op -> {
          op.requireType("each choice", op.type(1), op.resultType());
          op.requireType("each choice", op.type(2), op.resultType());
          if (!op.type(0).equals(Types.BOOLEAN)) {
            op.requireType("its condition", op.type(0), Types.like(op.resultType(), Types.BOOLEAN));
          }
        })
        .exposes((op, operand) -> operand == 0 && !isWords(op.resultType())
            ? "the condition of a select between values that are not words"
            : null)
        .lower((op, b) -> isWords(op.resultType())
            ? Elementwise.onScalars(op, b.step(op), (mask, x, y) -> y ^ ((x ^ y) & mask))
                .emit(ChoiceOps::selectWords)
            : b.step(op)
                .retaining()
                .emit(
                    op.type(0) instanceof RankedTensorType
                        ? call -> selectEach(call)
                        : call -> call.value(call.word(0) != 0 ? 1 : 2)));
  }

  private static boolean isWords(ValueType type) {
    CoefficientType kind = Types.kind(type);
    return kind != null && Types.width(kind) <= Long.SIZE;
  }

  /** Selects without a branch: a true condition is stored as a word of ones. */
  private static Cells selectWords(Call call) {
    long[] masks = call.cells(0).words(0);
    Cells result = call.cells(2).resized(call.cells(2).size());
    for (int plane = 0; plane < result.planeCount(); plane++) {
      long[] chosen = call.cells(1).words(plane);
      long[] out = result.words(plane);
      for (int i = 0; i < out.length; i++) {
        out[i] ^= (out[i] ^ chosen[i]) & masks[masks.length == 1 ? 0 : i];
      }
    }
    return result;
  }

  private static Cells selectEach(Call call) {
    Cells result = call.cells(2).resized(call.cells(2).size());
    for (int i = 0; i < result.size(); i++) {
      if (!call.cells(0).isZero(i)) {
        result.copy(i, call.cells(1), i, 1);
      }
    }
    return call.scratch(result);
  }
}
