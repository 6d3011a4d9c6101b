package org.polyring.ir.internal.dialect.lwe;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.PlaintextType;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.scheme.Kept;
import org.polyring.ir.internal.scheme.Message;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.schemes.Ciphertext;

/** Sums and products of ciphertexts, which the lwe, bgv and ckks dialects each have. */
public final class ArithmeticOps {
  private ArithmeticOps() {}

  /** Returns the ops, with a prefix such as {@code bgv.} or {@code lwe.r}. */
  public static List<OpDef> named(String prefix) {
    return List.of(
        sum(prefix + "add", false),
        sum(prefix + "sub", true),
        product(prefix + "mul"),
        negate(prefix + "negate"),
        plainSum(prefix + "add_plain", false),
        plainSum(prefix + "sub_plain", true),
        plainProduct(prefix + "mul_plain"));
  }

  private static CiphertextType operand(Op op, int i) {
    return LweTypes.ciphertexts(op, op.type(i));
  }

  private static void requireOneRing(Op op) {
    op.requireType(
        "the ring of its second operand",
        operand(op, 1).space().ring(),
        operand(op, 0).space().ring());
  }

  private static OpDef sum(String name, boolean subtracts) {
    return new OpDef(name, 2, 1)
        .verify(op -> {
          CiphertextType a = operand(op, 0);
          CiphertextType b = operand(op, 1);
          requireOneRing(op);
          CiphertextSteps.requirePlain(op, "its second operand", b.plain(), a.plain());
          CiphertextSteps.requireResult(
              op, a.with(a.plain(), Math.max(a.space().size(), b.space().size())));
        })
        .lower((op, b) -> CiphertextSteps.map(
            op,
            b,
            (on, call, out) -> on.add(ciphertext(call, 0), ciphertext(call, 1), subtracts, out)));
  }

  private static OpDef product(String name) {
    return new OpDef(name, 2, 1)
        .verify(op -> {
          CiphertextType a = operand(op, 0);
          CiphertextType b = operand(op, 1);
          requireOneRing(op);
          CiphertextSteps.requireResult(
              op,
              a.with(a.plain().times(b.plain()), a.space().size() + b.space().size() - 1));
        })
        .lower((op, b) -> CiphertextSteps.map(
            op, b, (on, call, out) -> on.multiply(ciphertext(call, 0), ciphertext(call, 1), out)));
  }

  private static OpDef negate(String name) {
    return new OpDef(name, 1, 1)
        .syntax(OpParser::sameType)
        .verify(op -> LweTypes.ciphertexts(op, op.sameType()))
        .lower((op, b) ->
            CiphertextSteps.map(op, b, (on, call, out) -> on.negate(ciphertext(call, 0), out)));
  }

  /** Returns which of two operands is the ciphertext; the other must be a plaintext. */
  private static int encrypted(Op op) {
    int at = Types.element(op.type(0)) instanceof CiphertextType ? 0 : 1;
    op.require(
        Types.element(op.type(at)) instanceof CiphertextType
            && Types.element(op.type(1 - at)) instanceof PlaintextType,
        "needs one ciphertext and one plaintext, but found %s",
        op.operandTypes());
    return at;
  }

  private static PlaintextSpace plainOperand(Op op) {
    return LweTypes.plaintexts(op, op.type(1 - encrypted(op))).plain();
  }

  /** Returns the way to an op's plaintext, which is kept from call to call. */
  private static Function<Call, Message> message(Op op, Lowering b) {
    int at = 1 - encrypted(op);
    Kept kept = CiphertextSteps.plan(op, b).kept();
    ValueType result = Types.element(op.resultType());
    return call -> kept.message(op, result, CiphertextSteps.input(call, at, Message.class));
  }

  private static OpDef plainSum(String name, boolean subtracts) {
    return new OpDef(name, 2, 1)
        .verify(op -> {
          CiphertextType a = operand(op, encrypted(op));
          CiphertextSteps.requirePlain(op, "its plaintext", plainOperand(op), a.plain());
          CiphertextSteps.requireResult(op, a);
        })
        .lower((op, b) -> {
          int at = encrypted(op);
          Function<Call, Message> term = message(op, b);
          return CiphertextSteps.map(op, b, (on, call, out) -> {
            Message plain = term.apply(call);
            Ciphertext a = ciphertext(call, at);
            return subtracts && at == 1
                ? on.add(on.negate(a, out), plain, false, out)
                : on.add(a, plain, subtracts, out);
          });
        });
  }

  private static OpDef plainProduct(String name) {
    return new OpDef(name, 2, 1)
        .verify(op -> {
          CiphertextType a = operand(op, encrypted(op));
          CiphertextSteps.requireResult(
              op, a.with(a.plain().times(plainOperand(op)), a.space().size()));
        })
        .lower((op, b) -> {
          int at = encrypted(op);
          Function<Call, Message> factor = message(op, b);
          BigInteger scale = plainOperand(op).encoding().scale();
          return CiphertextSteps.map(
              op,
              b,
              (on, call, out) -> on.multiply(ciphertext(call, at), factor.apply(call), scale, out));
        });
  }
}
