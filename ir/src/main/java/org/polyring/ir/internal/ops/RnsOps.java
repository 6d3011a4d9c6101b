package org.polyring.ir.internal.ops;

import static org.polyring.ir.internal.syntax.OpDef.ANY;

import java.math.BigInteger;
import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Rns;
import org.polyring.ir.Type;
import org.polyring.ir.internal.syntax.Attributes.Residues;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Basis;
import org.polyring.ir.internal.value.Cells;
import org.polyring.ir.internal.value.Types;

/** HEIR's rns dialect. */
final class RnsOps {
  static final String CONVERT_BASIS = "rns.convert_basis";

  private RnsOps() {}

  static List<OpDef> all() {
    return List.of(constant(), pack(), extractResidue(), extractSlice(), convertBasis());
  }

  private static Rns rns(Op op, Type type) {
    return op.scalars(type, Rns.class, "an RNS type");
  }

  private static Residues value(Op op) {
    return op.attribute("value", Residues.class, "an #rns.value");
  }

  private static OpDef constant() {
    return new OpDef("rns.constant", 0, 1)
        .syntax((p, op) -> {
          p.set(
              op,
              "value",
              p.in().at("<")
                  ? p.attributes().dialect().body("#rns.value", op.offset())
                  : p.attributes().attribute());
          p.dictionary(op);
          p.result(
              op,
              p.in().accept(":")
                  ? p.type()
                  : new Type.Scalar(p.at(op, () -> value(op)).type()));
        })
        .verify(op -> {
          rns(op, op.resultType());
          op.requireType(
              "its result", op.resultType(), new Type.Scalar(value(op).type()));
        })
        .evaluate(op -> call -> {
          Cells result = Cells.zeros(op.resultType());
          for (int limb = 0; limb < result.planeCount(); limb++) {
            result.setInteger(limb, 0, value(op).values().get(limb));
          }
          return result;
        });
  }

  private static OpDef pack() {
    return new OpDef("rns.pack", ANY, 1)
        .syntax((p, op) -> {
          p.operands(op);
          p.colon(op);
          p.typesOfOperands(op);
          p.result(op, p.at(op, () -> packed(op)));
        })
        .verify(op -> op.requireType("its result", op.resultType(), packed(op)))
        .evaluate(op -> call -> {
          Cells result = Cells.zeros(op.resultType());
          for (int limb = 0; limb < call.count(); limb++) {
            result.copyPlane(limb, call.cells(limb), 0);
          }
          return result;
        });
  }

  private static Type packed(Op op) {
    Type first = op.type(0);
    op.operandTypes().forEach(type -> op.require(Types.sameShape(type, first), "needs one shape"));
    List<ModArith> limbs = op.operandTypes().stream()
        .map(type -> op.scalars(type, ModArith.class, "residues"))
        .toList();
    return Types.like(first, new Type.Scalar(new Rns(limbs)));
  }

  private static OpDef extractResidue() {
    return new OpDef("rns.extract_residue", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          List<ModArith> limbs = rns(op, op.type(0)).limbs();
          requireResult(op, limbs.get(op.position("index", limbs.size() - 1)));
        })
        .evaluate(
            op -> call -> limbs(call.cells(0), op.integer("index").intValue(), op.resultType()));
  }

  private static OpDef extractSlice() {
    return new OpDef("rns.extract_slice", 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> requireResult(op, slice(op, rns(op, op.type(0)))))
        .evaluate(
            op -> call -> limbs(call.cells(0), op.integer("start").intValue(), op.resultType()));
  }

  /** Returns the limbs that an op's {@code start} and {@code size} select. */
  static Rns slice(Op op, Rns whole) {
    int start = op.position("start", whole.limbs().size() - 1);
    int size = op.position("size", whole.limbs().size() - start);
    return new Rns(whole.limbs().subList(start, start + size));
  }

  private static void requireResult(Op op, CoefficientType kind) {
    op.requireType("its result", op.resultType(), Types.like(op.type(0), new Type.Scalar(kind)));
  }

  /** Copies as many limbs as the result type has, from {@code start} on. */
  static Cells limbs(Cells whole, int start, Type resultType) {
    Cells result = Cells.zeros(Types.element(resultType), whole.size());
    for (int limb = 0; limb < result.planeCount(); limb++) {
      result.copyPlane(limb, whole, start + limb);
    }
    return result;
  }

  private static OpDef convertBasis() {
    return new OpDef(CONVERT_BASIS, 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          rns(op, op.as(op.type(0), Type.Scalar.class, "a scalar"));
          rns(op, op.as(op.resultType(), Type.Scalar.class, "a scalar"));
          op.requireType(
              "its result", op.resultType(), op.attribute("targetBasis", Type.class, "a type"));
        })
        .evaluate(op -> {
          List<BigInteger> moduli = Types.moduli(rns(op, op.type(0)));
          op.require(
              moduli.stream().allMatch(q -> q.testBit(0)),
              "needs odd moduli, or the centred integer is not unique");
          var source = new Basis(moduli);
          var target = new Basis(Types.moduli(rns(op, op.resultType())));
          return call -> {
            Cells result = Cells.zeros(op.resultType());
            target.spread(source.centered(call.cells(0), 0), result, 0);
            return result;
          };
        });
  }
}
