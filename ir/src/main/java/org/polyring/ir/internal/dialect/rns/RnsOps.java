package org.polyring.ir.internal.dialect.rns;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Rns;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.modarith.Residues;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Basis;

/** HEIR's rns dialect. */
public final class RnsOps {
  public static final String CONVERT_BASIS = "rns.convert_basis";

  private RnsOps() {}

  public static Dialect dialect() {
    return new Dialect("rns")
        .closed()
        .type("!rns.rns", (p, offset) -> new ScalarType(p.rings().dialectType("!rns.rns", offset)))
        .attribute("#rns.value", RnsOps::residues)
        .ops(List.of(constant(), pack(), extractResidue(), extractSlice(), convertBasis()));
  }

  private static Residues residues(AttributeParser p, int offset) {
    var values = new ArrayList<BigInteger>();
    var limbs = new ArrayList<ModArith>();
    p.in().expect("<");
    p.in().expect("[");
    p.in().list("]", () -> {
      if (!(p.attribute() instanceof Residues one && one.type() instanceof ModArith limb)) {
        throw p.in().error(offset, "#rns.value needs a list of #mod_arith.value");
      }
      values.addAll(one.values());
      limbs.add(limb);
    });
    p.in().expect(">");
    return new Residues(values, p.at(offset, () -> new Rns(limbs)));
  }

  private static Rns rns(Op op, ValueType type) {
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
                  ? p.attributes().body("#rns.value", op.offset())
                  : p.attributes().attribute());
          p.dictionary(op);
          p.result(
              op,
              p.in().accept(":")
                  ? p.type()
                  : new ScalarType(p.at(op, () -> value(op)).type()));
        })
        .verify(op -> {
          rns(op, op.resultType());
          op.requireType("its result", op.resultType(), new ScalarType(value(op).type()));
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

  private static ValueType packed(Op op) {
    ValueType first = op.type(0);
    op.operandTypes().forEach(type -> op.require(Types.sameShape(type, first), "needs one shape"));
    List<ModArith> limbs = op.operandTypes().stream()
        .map(type -> op.scalars(type, ModArith.class, "residues"))
        .toList();
    return Types.like(first, new ScalarType(new Rns(limbs)));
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
  public static Rns slice(Op op, Rns whole) {
    int start = op.position("start", whole.limbs().size() - 1);
    int size = op.position("size", whole.limbs().size() - start);
    return new Rns(whole.limbs().subList(start, start + size));
  }

  private static void requireResult(Op op, CoefficientType kind) {
    op.requireType("its result", op.resultType(), Types.like(op.type(0), new ScalarType(kind)));
  }

  /** Copies as many limbs as the result type has, from {@code start} on. */
  public static Cells limbs(Cells whole, int start, ValueType resultType) {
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
          rns(op, op.as(op.type(0), ScalarType.class, "a scalar"));
          rns(op, op.as(op.resultType(), ScalarType.class, "a scalar"));
          op.requireType(
              "its result",
              op.resultType(),
              op.attribute("targetBasis", ValueType.class, "a type"));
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
