package org.polyring.ir.internal.ops;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Index;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.Type;
import org.polyring.ir.internal.ops.ArithOps.Reading;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.Reals;
import org.polyring.ir.internal.value.Types;

/** The arith dialect's casts, and its basic float arithmetic. */
final class CastOps {
  private CastOps() {}

  static List<OpDef> all() {
    BiPredicate<CoefficientType, CoefficientType> integers =
        (from, to) -> from instanceof Int && to instanceof Int;
    BiPredicate<CoefficientType, CoefficientType> floats =
        (from, to) -> from instanceof Real && to instanceof Real;
    BiPredicate<CoefficientType, CoefficientType> wider =
        (from, to) -> Types.width(from) < Types.width(to);
    BiPredicate<CoefficientType, CoefficientType> narrower = (from, to) -> wider.test(to, from);
    BiPredicate<CoefficientType, CoefficientType> toFloat =
        (from, to) -> from instanceof Int && to instanceof Real;
    BiPredicate<CoefficientType, CoefficientType> indexed =
        (from, to) -> (from instanceof Index && to instanceof Int)
            || (from instanceof Int && to instanceof Index);
    return List.of(
        cast("extsi", Reading.SIGNED, integers.and(wider)),
        cast("extui", Reading.UNSIGNED, integers.and(wider)),
        cast("trunci", Reading.SIGNED, integers.and(narrower)),
        cast("index_cast", Reading.SIGNED, indexed),
        cast("index_castui", Reading.UNSIGNED, indexed),
        cast("sitofp", Reading.SIGNED, toFloat),
        cast("uitofp", Reading.UNSIGNED, toFloat),
        cast("fptosi", Reading.SIGNED, (from, to) -> toFloat.test(to, from)),
        cast("fptoui", Reading.UNSIGNED, (from, to) -> toFloat.test(to, from)),
        cast("extf", Reading.SIGNED, floats.and(wider)),
        cast("truncf", Reading.SIGNED, floats.and(narrower)),
        real("addf", 2, Double::sum),
        real("subf", 2, (a, b) -> a - b),
        real("mulf", 2, (a, b) -> a * b),
        real("divf", 2, (a, b) -> a / b),
        real("negf", 1, (a, same) -> -a));
  }

  private static OpDef cast(
      String name, Reading reading, BiPredicate<CoefficientType, CoefficientType> allowed) {
    return new OpDef("arith." + name, 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          ArithOps.skipFlags(p);
          p.typeOfOperands(op);
          p.in().expect("to");
          p.result(op, p.type());
        })
        .verify(op -> {
          op.requireSameShape();
          CoefficientType from = op.scalars(op.type(0), CoefficientType.class, "numbers");
          CoefficientType to = op.scalars(op.resultType(), CoefficientType.class, "numbers");
          op.require(
              allowed.test(from, to) && isNumber(op.type(0)) && isNumber(op.resultType()),
              "cannot cast %s to %s",
              from,
              to);
        })
        .evaluate(op -> call -> convert(call.cells(0), reading, op.resultType()));
  }

  private static boolean isNumber(Type type) {
    return ArithOps.isInteger(type) || Types.kind(type) instanceof Real;
  }

  private static Cells convert(Cells a, Reading reading, Type to) {
    boolean fromReal = Types.kind(a.element()) instanceof Real;
    if (Types.kind(to) instanceof Real real) {
      return reals(to, i -> fromReal ? a.real(0, i) : Reals.round(reading.of(a, i), real));
    }
    return Cells.ofIntegers(to, i -> fromReal ? truncate(a.real(0, i)) : reading.of(a, i));
  }

  /** MLIR leaves the result for an infinity or a NaN undefined. */
  private static BigInteger truncate(double x) {
    return Double.isFinite(x) ? new BigDecimal(x).toBigInteger() : BigInteger.ZERO;
  }

  private static OpDef real(String name, int operands, DoubleBinaryOperator function) {
    return new OpDef("arith." + name, operands, 1)
        .syntax(ArithOps::parseWithFlags)
        .verify(op -> op.scalars(op.sameType(), Real.class, "floats"))
        .evaluate(op -> call -> reals(
            op.resultType(),
            i -> function.applyAsDouble(
                call.cells(0).real(0, i), call.cells(operands - 1).real(0, i))));
  }

  static Cells reals(Type type, IntToDoubleFunction value) {
    Cells cells = Cells.zeros(type);
    for (int i = 0; i < cells.size(); i++) {
      cells.setReal(0, i, value.applyAsDouble(i));
    }
    return cells;
  }
}
