package org.polyring.ir.internal.dialect.arith;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BiPredicate;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Index;
import org.polyring.CoefficientType.Int;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.arith.ArithOps.Reading;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Reals;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.WordKernel;

/** The arith dialect's casts. */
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
        bitcast());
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
          op.require(!op.has("roundingmode"), "is supported only without a rounding mode");
          CoefficientType from = op.scalars(op.type(0), CoefficientType.class, "numbers");
          CoefficientType to = op.scalars(op.resultType(), CoefficientType.class, "numbers");
          op.require(
              allowed.test(from, to) && isNumber(op.type(0)) && isNumber(op.resultType()),
              "cannot cast %s to %s",
              from,
              to);
        })
        .lower((op, b) -> Elementwise.emit(
            op,
            b.step(op),
            onWords(reading, op.type(0), op.resultType()),
            call -> convert(call.cells(0), reading, op.resultType())));
  }

  private static boolean isNumber(ValueType type) {
    return Types.isInteger(type) || Types.kind(type) instanceof Real;
  }

  private static Cells convert(Cells a, Reading reading, ValueType to) {
    boolean fromReal = Types.kind(a.element()) instanceof Real;
    if (Types.kind(to) instanceof Real real) {
      return Cells.ofReals(to, i -> fromReal ? a.real(0, i) : Reals.round(reading.of(a, i), real));
    }
    return Cells.ofIntegers(to, i -> fromReal ? truncate(a.real(0, i)) : reading.of(a, i));
  }

  /** MLIR leaves the result for an infinity or a NaN undefined. */
  private static BigInteger truncate(double x) {
    return Double.isFinite(x) ? new BigDecimal(x).toBigInteger() : BigInteger.ZERO;
  }

  private static WordKernel onWords(Reading reading, ValueType from, ValueType to) {
    boolean fromReal = Types.kind(from) instanceof Real;
    if (!(Types.kind(to) instanceof Real real)) {
      return fromReal
          ? (a, b, c) -> truncate(Double.longBitsToDouble(a)).longValue()
          : reading.of(WordKernel.Basic.IDENTITY, from);
    }
    if (fromReal) {
      return (a, b, c) -> Double.doubleToLongBits(Reals.round(Double.longBitsToDouble(a), real));
    }
    return reading.of(
        (a, b, c) -> {
          if (a == (int) a && (a >= 0 || reading == Reading.SIGNED)) {
            return Double.doubleToLongBits(Reals.round((double) a, real));
          }
          var exact = reading == Reading.SIGNED
              ? BigInteger.valueOf(a)
              : new BigInteger(Long.toUnsignedString(a));
          return Double.doubleToLongBits(Reals.round(exact, real));
        },
        from);
  }

  /** Floats are held as doubles, which does not keep the payload of a NaN. */
  private static OpDef bitcast() {
    return cast(
            "bitcast",
            Reading.SIGNED,
            (from, to) -> !(from instanceof Index || to instanceof Index)
                && Types.width(from) == Types.width(to))
        .lower((op, b) -> {
          CoefficientType from = Types.kind(op.type(0));
          CoefficientType to = Types.kind(op.resultType());
          WordKernel words = (word, y, z) -> {
            long bits = from instanceof Real real
                ? Reals.toBits(Double.longBitsToDouble(word), real)
                : word;
            return to instanceof Real real
                ? Double.doubleToLongBits(Reals.fromBits(bits, real))
                : bits;
          };
          return Elementwise.emit(
              op, b.step(op), words, call -> call.cells(0).resized(call.cells(0).size()));
        });
  }
}
