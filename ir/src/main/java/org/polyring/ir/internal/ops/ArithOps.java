package org.polyring.ir.internal.ops;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Signedness;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.internal.syntax.RingParser;
import org.polyring.ir.TensorType;
import org.polyring.ir.Type;
import org.polyring.ir.internal.lower.Call;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Attributes.Dense;
import org.polyring.ir.internal.syntax.Attributes.FloatLiteral;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.Types;

/** The arith dialect's constants and integer arithmetic, on scalars and tensors. */
final class ArithOps {
  private static final List<String> PREDICATES =
      List.of("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge");

  /** How an op reads the bits of its operands. */
  enum Reading {
    SIGNED,
    UNSIGNED;

    BigInteger of(Cells cells, int i) {
      return this == SIGNED ? cells.signed(0, i) : cells.unsigned(0, i);
    }
  }

  private interface Shift {
    BigInteger apply(BigInteger value, int places);
  }

  private ArithOps() {}

  static List<OpDef> all() {
    return List.of(
        constant(),
        wrapping("addi", Long::sum, BigInteger::add),
        wrapping("subi", (a, b) -> a - b, BigInteger::subtract),
        wrapping("muli", (a, b) -> a * b, BigInteger::multiply),
        wrapping("andi", (a, b) -> a & b, BigInteger::and),
        wrapping("ori", (a, b) -> a | b, BigInteger::or),
        wrapping("xori", (a, b) -> a ^ b, BigInteger::xor),
        exact("minsi", Reading.SIGNED, BigInteger::min),
        exact("minui", Reading.UNSIGNED, BigInteger::min),
        exact("maxsi", Reading.SIGNED, BigInteger::max),
        exact("maxui", Reading.UNSIGNED, BigInteger::max),
        shift("shli", Reading.UNSIGNED, BigInteger::shiftLeft),
        shift("shrsi", Reading.SIGNED, BigInteger::shiftRight),
        shift("shrui", Reading.UNSIGNED, BigInteger::shiftRight),
        division("divsi", Reading.SIGNED, BigInteger::divide),
        division("divui", Reading.UNSIGNED, BigInteger::divide),
        division("remsi", Reading.SIGNED, BigInteger::remainder),
        division("remui", Reading.UNSIGNED, BigInteger::remainder),
        division("floordivsi", Reading.SIGNED, ArithOps::floorDivide),
        division(
            "ceildivsi", Reading.SIGNED, (a, b) -> floorDivide(a.negate(), b).negate()),
        division(
            "ceildivui", Reading.UNSIGNED, (a, b) -> floorDivide(a.negate(), b).negate()),
        extended("addui_extended", Reading.UNSIGNED, BigInteger::add),
        extended("mulsi_extended", Reading.SIGNED, BigInteger::multiply),
        extended("mului_extended", Reading.UNSIGNED, BigInteger::multiply),
        compare(),
        select());
  }

  /** Tells whether a type is index or a signless integer, or a tensor of them. */
  static boolean isInteger(Type type) {
    CoefficientType kind = Types.kind(type);
    return kind instanceof CoefficientType.Index
        || (kind instanceof CoefficientType.Int integer
            && integer.signedness() == Signedness.SIGNLESS);
  }

  static void requireInteger(Op op, Type type) {
    op.require(isInteger(type), "needs signless integers or indices, but found %s", type);
  }

  /** Skips flags that only permit an optimizer to assume more. */
  static void skipFlags(OpParser p) {
    if (p.in().accept("overflow") || p.in().accept("fastmath")) {
      p.attributes().skipBracketed();
    }
  }

  static void parseWithFlags(OpParser p, Op op) {
    p.operands(op);
    skipFlags(p);
    p.result(op, p.typeOfOperands(op));
  }

  private static OpDef constant() {
    return new OpDef("arith.constant", 0, 1)
        .syntax((p, op) -> {
          p.dictionary(op);
          p.set(op, "value", p.attributes().attribute());
          p.result(op, p.at(op, () -> typeOfConstant(op)));
        })
        .verify(op -> {
          op.requireType("its result", op.resultType(), typeOfConstant(op));
          if (op.resultType() instanceof Type.Scalar scalar
              && scalar.kind() instanceof CoefficientType.Int) {
            requireInteger(op, scalar);
          }
        })
        .evaluate(op -> {
          Object value = op.attribute("value", Object.class, "given");
          Type type = op.resultType();
          return call -> {
            if (value instanceof FloatLiteral literal) {
              Cells real = Cells.zeros(type);
              real.setReal(0, 0, literal.value());
              return real;
            }
            return value instanceof Dense dense
                ? dense.cells()
                : Cells.ofIntegers(type, i -> ((IntegerLiteral) value).value());
          };
        });
  }

  private static Type typeOfConstant(Op op) {
    Object value = op.attribute("value", Object.class, "given");
    if (value instanceof IntegerLiteral integer) {
      return new Type.Scalar(RingParser.typeOf(integer));
    }
    return value instanceof FloatLiteral real
        ? new Type.Scalar(real.type())
        : op.attribute("value", Dense.class, "a number or dense elements").type();
  }

  private static OpDef binary(String name) {
    return new OpDef("arith." + name, 2, 1)
        .syntax(ArithOps::parseWithFlags)
        .verify(op -> requireInteger(op, op.sameType()));
  }

  /** An op whose low bits do not depend on how signs are read, so that words can compute it. */
  private static OpDef wrapping(
      String name, LongBinaryOperator words, BinaryOperator<BigInteger> wide) {
    return binary(name).evaluate(op -> call -> {
      if (!call.cells(0).hasWords()) {
        return zip(call, op.resultType(), Reading.SIGNED, wide);
      }
      long[] a = call.cells(0).words(0);
      long[] b = call.cells(1).words(0);
      Cells result = Cells.zeros(call.cells(0).element(), a.length);
      long[] out = result.words(0);
      for (int i = 0; i < out.length; i++) {
        out[i] = result.wrap(words.applyAsLong(a[i], b[i]));
      }
      return result;
    });
  }

  private static OpDef exact(String name, Reading reading, BinaryOperator<BigInteger> function) {
    return binary(name).evaluate(op -> call -> zip(call, op.resultType(), reading, function));
  }

  /** A shift by the width or more, which MLIR leaves undefined, shifts every bit out. */
  private static OpDef shift(String name, Reading reading, Shift function) {
    return binary(name).evaluate(op -> call -> {
      BigInteger width = BigInteger.valueOf(call.cells(0).width());
      return Cells.ofIntegers(
          op.resultType(),
          i -> function.apply(
              reading.of(call.cells(0), i),
              call.cells(1).unsigned(0, i).min(width).intValue()));
    });
  }

  private static OpDef division(String name, Reading reading, BinaryOperator<BigInteger> function) {
    return binary(name).exposes(operand -> operand == 1, "a divisor").lower((op, b) -> b.step(op)
        .partial()
        .emit(call -> zip(call, op.resultType(), reading, (x, y) -> {
          op.require(y.signum() != 0, "divides by zero");
          return function.apply(x, y);
        })));
  }

  private static BigInteger floorDivide(BigInteger a, BigInteger b) {
    BigInteger[] split = a.divideAndRemainder(b);
    return split[1].signum() * b.signum() < 0 ? split[0].subtract(ONE) : split[0];
  }

  /** An op that returns the low bits of its exact result, and then the bits above them. */
  private static OpDef extended(String name, Reading reading, BinaryOperator<BigInteger> function) {
    boolean carries = name.startsWith("add");
    return new OpDef("arith." + name, 2, 2)
        .syntax((p, op) -> {
          OpParser.sameType(p, op);
          p.result(op, p.in().accept(",") ? p.type() : op.resultType());
        })
        .verify(op -> {
          Type type = op.type(0);
          requireInteger(op, type);
          op.requireType("its second operand", op.type(1), type);
          op.requireType(
              "its results",
              op.resultTypes(),
              List.of(type, carries ? Types.like(type, Types.BOOLEAN) : type));
        })
        .lowerAll((op, b) -> b.results(op, b.step(op).emit(call -> {
          int width = call.cells(0).width();
          BinaryOperator<BigInteger> high = (x, y) -> function.apply(x, y).shiftRight(width);
          return new Object[] {
            zip(call, op.resultType(), reading, function),
            zip(call, op.resultTypes().get(1), reading, high)
          };
        })));
  }

  static Cells zip(Call call, Type result, Reading reading, BinaryOperator<BigInteger> function) {
    Cells a = call.cells(0);
    Cells b = call.cells(1);
    return Cells.ofIntegers(result, i -> function.apply(reading.of(a, i), reading.of(b, i)));
  }

  private static OpDef compare() {
    return new OpDef("arith.cmpi", 2, 1)
        .syntax((p, op) -> {
          int predicate = PREDICATES.indexOf(AttributeParser.unquote(p.in().peek()));
          if (predicate < 0 || p.in().at(Kind.SYMBOL)) {
            throw p.in().expected("one of " + String.join(", ", PREDICATES));
          }
          p.in().advance();
          p.in().expect(",");
          p.set(op, "predicate", IntegerLiteral.of(BigInteger.valueOf(predicate)));
          p.operands(op);
          p.result(op, Types.like(p.typeOfOperands(op), Types.BOOLEAN));
        })
        .verify(op -> {
          op.position("predicate", PREDICATES.size() - 1);
          requireInteger(op, op.type(0));
          op.requireType("its second operand", op.type(1), op.type(0));
          op.requireType("its result", op.resultType(), Types.like(op.type(0), Types.BOOLEAN));
        })
        .evaluate(op -> {
          String predicate = PREDICATES.get(op.integer("predicate").intValue());
          Reading reading = predicate.startsWith("u") ? Reading.UNSIGNED : Reading.SIGNED;
          String relation = predicate.substring(predicate.length() - 2);
          return call -> zip(
              call,
              op.resultType(),
              reading,
              (a, b) -> holds(relation, a.compareTo(b)) ? ONE : BigInteger.ZERO);
        });
  }

  private static boolean holds(String relation, int order) {
    return switch (relation) {
      case "eq" -> order == 0;
      case "ne" -> order != 0;
      case "lt" -> order < 0;
      case "le" -> order <= 0;
      case "gt" -> order > 0;
      default -> order >= 0;
    };
  }

  private static OpDef select() {
    return new OpDef("arith.select", 3, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          Type first = p.type();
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
            ? b.step(op).emit(ArithOps::selectWords)
            : b.step(op)
                .retaining()
                .emit(
                    op.type(0) instanceof TensorType
                        ? call -> selectEach(call)
                        : call -> call.value(call.word(0) != 0 ? 1 : 2)));
  }

  private static boolean isWords(Type type) {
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
