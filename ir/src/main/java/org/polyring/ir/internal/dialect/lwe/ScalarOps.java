package org.polyring.ir.internal.dialect.lwe;

import java.math.BigInteger;
import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.ir.internal.syntax.OpParser;

/** The lwe dialect's ops on scalar LWE, as CGGI uses it. Their sums are not reduced. */
final class ScalarOps {
  private ScalarOps() {}

  static List<OpDef> all() {
    return List.of(encode(), add(), multiply());
  }

  private static void requireInteger(Op op, int operand) {
    op.require(
        Types.kind(op.type(operand)) instanceof CoefficientType.Int
            || Types.isInteger(op.type(operand)),
        "runs only on integers, but found %s",
        op.type(operand));
  }

  /** A plaintext is already the constant that a trivial encryption makes of it. */
  private static OpDef encode() {
    return new OpDef("lwe.encode", 1, 1)
        .syntax(OpParser.conversion("to"))
        .verify(op -> {
          op.scalars(op.type(0), CoefficientType.class, "a number");
          LweTypes.plaintexts(op, op.resultType());
        })
        .lower((op, b) -> {
          requireInteger(op, 0);
          return NetlistSteps.map(op, b, lane -> lane.constant(0, lane.width()));
        });
  }

  private static OpDef add() {
    return new OpDef("lwe.add", 2, 1)
        .syntax(OpParser::sameType)
        .verify(op -> LweTypes.ciphertexts(op, op.sameType()))
        .lower((op, b) -> {
          NetlistSteps.requireBits(op, b);
          return NetlistSteps.map(
              op,
              b,
              lane -> lane.bounded(lane.get(0, Sum.class), BigInteger.ONE, lane.get(1, Sum.class)));
        });
  }

  private static OpDef multiply() {
    return new OpDef("lwe.mul_scalar", 2, 1)
        .verify(op -> {
          LweTypes.ciphertexts(op, op.type(0));
          op.scalars(op.type(1), CoefficientType.class, "a scalar");
          op.requireType("its result", op.resultType(), op.type(0));
        })
        .lower((op, b) -> {
          NetlistSteps.requireBits(op, b);
          requireInteger(op, 1);
          return NetlistSteps.map(
              op, b, lane -> lane.bounded(Sum.of(0), lane.unsigned(1), lane.get(0, Sum.class)));
        });
  }
}
