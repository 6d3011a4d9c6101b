package org.polyring.ir.internal.dialect.lwe;

import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Index;
import org.polyring.CoefficientType.Int;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.schemes.KeyRequest;

/** The ops of the bgv and ckks dialects that switch keys. No op makes keys: they are planned here. */
public final class KeyedOps {
  private static final String SHIFT = "static_shift";

  private KeyedOps() {}

  /** Returns the op without its syntax. A second operand, the key, is the dialect's to check. */
  public static OpDef relinearize(String name, int operands, Consumer<Op> keyRules) {
    return new OpDef(name, operands, 1)
        .verify(op -> {
          CiphertextType a = LweTypes.ciphertexts(op, op.type(0));
          op.require(
              op.longs("from_basis").size() == a.space().size(),
              "needs from_basis to be as long as its operand's size, %s",
              a.space().size());
          CiphertextType due = a.with(a.plain(), op.longs("to_basis").size());
          op.requireSameShape();
          CiphertextSteps.requireElement(op, due);
          keyRules.accept(op);
        })
        .lower((op, b) -> {
          List<Long> from = op.longs("from_basis");
          op.require(
              op.longs("to_basis").equals(List.of(0L, 1L))
                  && (from.equals(List.of(0L, 1L, 2L)) || from.equals(List.of(0L, 1L))),
              "runs only from the basis 0, 1, 2 to 0, 1");
          op.require(
              op.operands().size() == 1,
              "runs only without a key operand, since the runtime owns the keys");
          if (from.size() > 2) {
            CiphertextSteps.plan(op, b).need(KeyRequest.multiplication(), level(op));
          }
          return CiphertextSteps.map(
              op, b, (on, call, out) -> on.relinearize(ciphertext(call, 0), out));
        });
  }

  private static int level(Op op) {
    return LweTypes.ciphertexts(op, op.type(0)).level();
  }

  /** Returns an op that turns the slots, or each row of them, to the left. */
  public static OpDef rotate(String name) {
    return rotation(name, true).lower((op, b) -> {
      KeyPlan plan = CiphertextSteps.plan(op, b);
      int level = level(op);
      BigInteger known = knownAmount(op, b);
      if (known != null) {
        int step = plan.backend().step(known);
        plan.needRotation(step, level);
        return CiphertextSteps.map(
            op, b, (on, call, out) -> on.rotate(ciphertext(call, 0), step, out));
      }
      boolean variable = b.operand(op, 1).isVariable() || b.isUnderVariableControl();
      plan.needComputedRotation(variable, level);
      return CiphertextSteps.map(op, b, (on, call, out) -> {
        int step = plan.backend().step(call.cells(1).integer(0, 0));
        return variable
            ? on.rotateByAny(ciphertext(call, 0), step, out)
            : on.rotate(ciphertext(call, 0), step, out);
      });
    });
  }

  /** Returns the op that swaps the two rows of slots, if its amount is odd. */
  public static OpDef swapRows(String name) {
    return rotation(name, false).lower((op, b) -> {
      CiphertextSteps.plan(op, b).need(KeyRequest.conjugation(), level(op));
      BigInteger known = knownAmount(op, b);
      return CiphertextSteps.map(
          op,
          b,
          (on, call, out) -> (known == null ? call.cells(1).integer(0, 0) : known).testBit(0)
              ? on.swapRows(ciphertext(call, 0), out)
              : on.rotate(ciphertext(call, 0), 0, out));
    });
  }

  private static @Nullable BigInteger knownAmount(Op op, Lowering b) {
    if (op.has(SHIFT)) {
      return op.integer(SHIFT);
    }
    Cells known = b.operand(op, 1).known();
    return known == null ? null : known.integer(0, 0);
  }

  private static OpDef rotation(String name, boolean maps) {
    return new OpDef(name, ANY, 1)
        .syntax((p, op) -> {
          p.operands(op);
          if (op.operands().size() > 1) {
            p.colon(op);
            p.check(op, 1, p.type());
          }
          p.colon(op);
          p.result(op, p.type());
          p.check(op, 0, op.resultType());
        })
        .verify(op -> {
          op.require(
              LweTypes.ciphertexts(op, op.type(0)).space().size() == 2,
              "needs a ciphertext of size 2");
          op.requireType("its result", op.resultType(), op.type(0));
          op.require(maps || op.type(0) instanceof CiphertextType, "takes no tensor");
          op.require(
              op.operands().size() == (op.has(SHIFT) ? 1 : 2),
              "needs exactly one of an amount and static_shift");
          if (op.has(SHIFT)) {
            op.integer(SHIFT);
          } else {
            op.require(
                op.type(1) instanceof ScalarType amount
                    && (amount.kind() instanceof Int || amount.kind() instanceof Index),
                "needs an integer or an index as its amount");
          }
        })
        .exposes(operand -> operand == 1, "a rotation's amount");
  }
}
