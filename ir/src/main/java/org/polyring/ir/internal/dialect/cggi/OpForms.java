package org.polyring.ir.internal.dialect.cggi;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.syntax.OpParser;

/** The syntax and the checks that the ops of the dialect share. */
final class OpForms {
  private OpForms() {}

  /** Starts an op with one result. */
  static OpDef named(String name, int operands) {
    return named(name, operands, 1);
  }

  /** Starts an op with the syntax {@code %a, %b} and then its {@link #types}. */
  static OpDef named(String name, int operands, int results) {
    return new OpDef("cggi." + name, operands, results).syntax((p, op) -> {
      p.operands(op);
      types(p, op);
    });
  }

  /** Reads the attributes, and then {@code : C} or {@code : (A, B) -> R}. */
  static void types(OpParser p, Op op) {
    p.colon(op);
    if (p.in().at("(")) {
      p.signature(op);
    } else {
      p.result(op, p.type());
      p.checkFrom(op, 0, op.resultType());
    }
  }

  static void verifyCiphertexts(Op op) {
    op.operandTypes().forEach(type -> LweTypes.ciphertexts(op, type));
    op.resultTypes().forEach(type -> LweTypes.ciphertexts(op, type));
  }

  /** Reads a literal as unsigned. */
  static BigInteger bits(IntegerLiteral literal) {
    return literal.value().mod(ONE.shiftLeft(literal.width()));
  }
}
