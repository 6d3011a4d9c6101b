package org.polyring.ir.internal.dialect.arith;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import org.polyring.CoefficientType;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Attributes.FloatLiteral;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.WordKernel;
import org.polyring.ir.internal.run.WordKernel.Basic;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.syntax.RingSyntax;

/** The arith dialect's constants and integer arithmetic, on scalars and tensors. */
public final class ArithOps {

  /** How an op reads the bits of its operands. */
  public enum Reading {
    SIGNED,
    UNSIGNED;

    BigInteger of(Cells cells, int i) {
      return this == SIGNED ? cells.signed(0, i) : cells.unsigned(0, i);
    }

    /** Lets a kernel see its first two operands, which have a type, in this reading. */
    WordKernel of(WordKernel kernel, ValueType type) {
      int width = Types.width(requireNonNull(Types.kind(type)));
      if (this == SIGNED || width >= Long.SIZE) {
        return kernel;
      }
      long mask = (1L << width) - 1;
      return (a, b, c) -> kernel.apply(a & mask, b & mask, c);
    }
  }

  private interface Shift {
    BigInteger apply(BigInteger value, int places);
  }

  private ArithOps() {}

  public static Dialect dialect() {
    return new Dialect("arith")
        .ops(List.of(constant()))
        .ops(integerOps())
        .ops(FloatOps.all())
        .ops(CastOps.all())
        .ops(ChoiceOps.all());
  }

  private static List<OpDef> integerOps() {
    return List.of(
        signed("addi", Basic.ADD, BigInteger::add),
        signed("subi", Basic.SUBTRACT, BigInteger::subtract),
        signed("muli", Basic.MULTIPLY, BigInteger::multiply),
        signed("andi", (a, b, c) -> a & b, BigInteger::and),
        signed("ori", (a, b, c) -> a | b, BigInteger::or),
        signed("xori", (a, b, c) -> a ^ b, BigInteger::xor),
        signed("minsi", (a, b, c) -> Math.min(a, b), BigInteger::min),
        signed("maxsi", (a, b, c) -> Math.max(a, b), BigInteger::max),
        exact(
            "minui",
            Reading.UNSIGNED,
            (a, b, c) -> Long.compareUnsigned(a, b) < 0 ? a : b,
            BigInteger::min),
        exact(
            "maxui",
            Reading.UNSIGNED,
            (a, b, c) -> Long.compareUnsigned(a, b) < 0 ? b : a,
            BigInteger::max),
        shift(
            "shli",
            Reading.UNSIGNED,
            (a, b, c) -> b >>> 6 == 0 ? a << b : 0,
            BigInteger::shiftLeft),
        shift(
            "shrsi",
            Reading.SIGNED,
            (a, b, c) -> a >> (b >>> 6 == 0 ? b : 63),
            BigInteger::shiftRight),
        shift(
            "shrui",
            Reading.UNSIGNED,
            (a, b, c) -> b >>> 6 == 0 ? a >>> b : 0,
            BigInteger::shiftRight),
        division("divsi", Reading.SIGNED, (a, b, c) -> a / b, BigInteger::divide),
        division(
            "divui", Reading.UNSIGNED, (a, b, c) -> Long.divideUnsigned(a, b), BigInteger::divide),
        division("remsi", Reading.SIGNED, Basic.REMAINDER, BigInteger::remainder),
        division(
            "remui",
            Reading.UNSIGNED,
            (a, b, c) -> Long.remainderUnsigned(a, b),
            BigInteger::remainder),
        division("floordivsi", Reading.SIGNED, Basic.FLOOR_QUOTIENT, ArithOps::floorDivide),
        division(
            "ceildivsi",
            Reading.SIGNED,
            (a, b, c) -> Math.floorDiv(a, b) + (a % b == 0 ? 0 : 1),
            ArithOps::ceilDivide),
        division(
            "ceildivui",
            Reading.UNSIGNED,
            (a, b, c) -> a == 0 ? 0 : Long.divideUnsigned(a - 1, b) + 1,
            ArithOps::ceilDivide),
        extended("addui_extended", Reading.UNSIGNED, BigInteger::add),
        extended("mulsi_extended", Reading.SIGNED, BigInteger::multiply),
        extended("mului_extended", Reading.UNSIGNED, BigInteger::multiply));
  }

  public static void requireInteger(Op op, ValueType type) {
    op.require(Types.isInteger(type), "needs signless integers or indices, but found %s", type);
  }

  /** Skips flags that only permit an optimizer to assume more. */
  static void skipFlags(OpParser p) {
    while (p.in().at("exact") || p.in().at("nneg")) {
      p.in().advance();
    }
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
          if (op.resultType() instanceof ScalarType scalar
              && scalar.kind() instanceof CoefficientType.Int) {
            requireInteger(op, scalar);
          }
        })
        .evaluate(op -> {
          Object value = op.attribute("value", Object.class, "given");
          ValueType type = op.resultType();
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

  private static ValueType typeOfConstant(Op op) {
    Object value = op.attribute("value", Object.class, "given");
    if (value instanceof IntegerLiteral integer) {
      return new ScalarType(RingSyntax.typeOf(integer));
    }
    return value instanceof FloatLiteral real
        ? new ScalarType(real.type())
        : op.attribute("value", Dense.class, "a number or dense elements").type();
  }

  private static OpDef binary(String name) {
    return new OpDef("arith." + name, 2, 1)
        .syntax(ArithOps::parseWithFlags)
        .verify(op -> requireInteger(op, op.sameType()));
  }

  private static OpDef signed(String name, WordKernel words, BinaryOperator<BigInteger> wide) {
    return exact(name, Reading.SIGNED, words, wide);
  }

  private static OpDef exact(
      String name, Reading reading, WordKernel words, BinaryOperator<BigInteger> wide) {
    return binary(name)
        .lower((op, b) -> Elementwise.emit(
            op,
            b.step(op),
            reading.of(words, op.type(0)),
            call -> zip(call, op.resultType(), reading, wide)));
  }

  /** A shift by the width or more, which MLIR leaves undefined, shifts every bit out. */
  private static OpDef shift(String name, Reading reading, WordKernel words, Shift wide) {
    return binary(name)
        .lower((op, b) -> Elementwise.emit(op, b.step(op), reading.of(words, op.type(0)), call -> {
          BigInteger width = BigInteger.valueOf(call.cells(0).width());
          return Cells.ofIntegers(
              op.resultType(),
              i -> wide.apply(
                  reading.of(call.cells(0), i),
                  call.cells(1).unsigned(0, i).min(width).intValue()));
        }));
  }

  private static OpDef division(
      String name, Reading reading, WordKernel words, BinaryOperator<BigInteger> wide) {
    return binary(name).exposes(operand -> operand == 1, "a divisor").lower((op, b) -> {
      var checked = new WordKernel.Division(words, () -> op.refusal("divides by zero"));
      return Elementwise.emit(
          op,
          b.step(op).partial(),
          reading.of(checked, op.type(0)),
          call -> zip(call, op.resultType(), reading, (x, y) -> {
            op.require(y.signum() != 0, "divides by zero");
            return wide.apply(x, y);
          }));
    });
  }

  private static BigInteger ceilDivide(BigInteger a, BigInteger b) {
    return floorDivide(a.negate(), b).negate();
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
          ValueType type = op.type(0);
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

  public static Cells zip(
      Call call, ValueType result, Reading reading, BinaryOperator<BigInteger> function) {
    Cells a = call.cells(0);
    Cells b = call.cells(1);
    return Cells.ofIntegers(result, i -> function.apply(reading.of(a, i), reading.of(b, i)));
  }
}
