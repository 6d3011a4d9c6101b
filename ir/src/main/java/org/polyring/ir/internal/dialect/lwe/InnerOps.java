package org.polyring.ir.internal.dialect.lwe;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import org.polyring.CoefficientType.Rns;
import org.polyring.RingAttr;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.CiphertextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.RingElementType;
import org.polyring.ir.internal.dialect.rns.RnsOps;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;

/**
 * The lwe dialect's ops for the inside of a key switch. Their types are checked,
 * so that a file which has them verifies, but they do not run.
 */
final class InnerOps {
  private InnerOps() {}

  static List<OpDef> all() {
    return List.of(
        inferring("extract_coeff", op -> {
          CiphertextType type = op.as(op.type(0), CiphertextType.class, "a ciphertext");
          op.position("index", (int) type.space().size() - 1);
          return type.space().ring();
        }),
        inferring(
            "extract_slice",
            op -> withCoefficients(
                op,
                RnsOps.slice(
                    op,
                    op.scalars(
                        new ScalarType(ring(op, 0).coefficientType()),
                        Rns.class,
                        "RNS coefficients")))),
        inferring("convert_basis", InnerOps::inTargetBasis),
        inferring("mod_down", InnerOps::inTargetBasis).verify(InnerOps::verifyModDown),
        refused("from_coeffs", ANY, 1).verify(op -> {
          CiphertextSpace space = LweTypes.ciphertexts(op, op.resultType()).space();
          op.require(
              op.operands().size() == space.size() && space.size() > 0,
              "needs as many operands as its result's size");
          for (int i = 0; i < space.size(); i++) {
            op.requireType("each operand's ring", ring(op, i), space.ring());
          }
        }),
        refused("key_switch_inner", 2, ANY).verify(op -> {
          ring(op, 0);
          LweTypes.ciphertexts(op, op.tensor(op.type(1)));
        }),
        refused("mul_ring_elt", 2, 1).verify(op -> {
          int at = op.type(0) instanceof RingElementType ? 1 : 0;
          op.requireType("its result", op.resultType(), op.type(at));
          op.requireType(
              "the element's ring",
              ring(op, 1 - at),
              LweTypes.ciphertexts(op, op.type(at)).space().ring());
        }));
  }

  private static OpDef refused(String name, int operands, int results) {
    return new OpDef("lwe." + name, operands, results).lowerAll((op, b) -> {
      throw op.refusal(
          "does not run here: it is the inside of a key switch; stop HEIR before it decomposes relinearization");
    });
  }

  /** An op on one operand, whose result's ring need not be written. */
  private static OpDef inferring(String name, Function<Op, RingAttr> result) {
    return refused(name, 1, 1)
        .syntax((p, op) -> {
          p.operand(op);
          p.colon(op);
          if (p.in().at("(")) {
            p.signature(op);
          } else {
            p.check(op, 0, p.type());
            p.result(
                op,
                p.in().accept("->")
                    ? p.type()
                    : p.at(op, () -> new RingElementType(result.apply(op))));
          }
        })
        .verify(op ->
            op.requireType("its result", op.resultType(), new RingElementType(result.apply(op))));
  }

  private static void verifyModDown(Op op) {
    if (!(op.type(0) instanceof CiphertextType from)) {
      op.requireType("its result", op.resultType(), new RingElementType(inTargetBasis(op)));
      return;
    }
    List<BigInteger> kept = Types.moduli(targetBasis(op));
    op.require(
        kept.size() <= from.level() && from.moduli().subList(0, kept.size()).equals(kept),
        "needs its target basis to be a proper prefix of its operand's");
    op.requireType(
        "its result's moduli",
        op.as(op.resultType(), CiphertextType.class, "a ciphertext").moduli(),
        kept);
  }

  private static RingAttr ring(Op op, int operand) {
    return op.as(op.type(operand), RingElementType.class, "a ring element").ring();
  }

  private static RingAttr inTargetBasis(Op op) {
    return withCoefficients(op, targetBasis(op));
  }

  private static Rns targetBasis(Op op) {
    return op.scalars(
        op.attribute("targetBasis", ValueType.class, "a type"), Rns.class, "an RNS type");
  }

  private static RingAttr withCoefficients(Op op, Rns limbs) {
    RingAttr bare = RingAttr.of(limbs);
    return ring(op, 0).polynomialModulus().map(bare::withPolynomialModulus).orElse(bare);
  }
}
