package org.polyring.ir.internal.dialect.lwe;

import static java.math.BigInteger.ONE;
import static org.polyring.ir.internal.dialect.lwe.CiphertextSteps.ciphertext;

import java.math.BigInteger;
import org.polyring.CoefficientType.ModArith;
import org.polyring.CoefficientType.Rns;
import org.polyring.RingAttr;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.schemes.Ciphertext;

/** The ops of the bgv and ckks dialects that lower a ciphertext's level. */
public final class LevelOps {
  private static final String DROP = "levelToDrop";

  private LevelOps() {}

  /** Returns an op that divides by the moduli which it drops. */
  public static OpDef rescale(String name) {
    return new OpDef(name, 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          CiphertextType from = LweTypes.ciphertexts(op, op.type(0));
          CiphertextType to = LweTypes.ciphertexts(op, op.resultType());
          op.requireSameShape();
          op.requireType(
              "its result's ring",
              to.space().ring(),
              op.attribute("to_ring", RingAttr.class, "a ring"));
          PlaintextSpace due =
              from.plain().dividedBy(dropped(op, from.space().ring(), to.space().ring()));
          CiphertextSteps.requirePlain(op, "its result", to.plain(), due);
        })
        .lower((op, b) -> {
          CiphertextType from = LweTypes.ciphertexts(op, op.type(0));
          CiphertextType to = LweTypes.ciphertexts(op, op.resultType());
          int count = from.level() - to.level();
          boolean scaled = from.plain().encoding().scale().signum() > 0;
          return CiphertextSteps.map(op, b, (on, call, out) -> {
            Ciphertext result = ciphertext(call, 0);
            // A product with a matrix is rescaled at once, whatever its type says.
            if (scaled
                && on instanceof CkksBackend ckks
                && ckks.hasScale(result, to.plain().encoding().scale())) {
              return on.reduce(result, to.level(), out);
            }
            for (int i = 0; i < count; i++) {
              result = on.rescale(result, scaled, out);
            }
            return result;
          });
        });
  }

  /** Returns the product of the moduli that one ring has and the other lacks. */
  private static BigInteger dropped(Op op, RingAttr from, RingAttr to) {
    if (from.coefficientType() instanceof ModArith whole
        && to.coefficientType() instanceof ModArith part) {
      BigInteger[] split = whole.modulus().divideAndRemainder(part.modulus());
      op.require(
          split[1].signum() == 0 && split[0].compareTo(ONE) > 0,
          "needs its result's modulus to be a proper divisor of its operand's");
      return split[0];
    }
    if (!(from.coefficientType() instanceof Rns whole
        && to.coefficientType() instanceof Rns part)) {
      throw op.refusal("needs two rings with mod_arith coefficients, or two with RNS coefficients");
    }
    int kept = part.limbs().size();
    op.require(
        kept < whole.limbs().size() && whole.limbs().subList(0, kept).equals(part.limbs()),
        "needs its result's limbs to be a proper prefix of its operand's");
    return Types.moduli(whole).stream().skip(kept).reduce(ONE, BigInteger::multiply);
  }

  /** Returns an op that drops moduli and keeps the scale. In ckks, HEIR infers the whole result. */
  public static OpDef reduce(String name, boolean inferred) {
    return new OpDef(name, 1, 1)
        .syntax(OpParser.conversion("->"))
        .verify(op -> {
          CiphertextType from = LweTypes.ciphertexts(op, op.type(0));
          CiphertextType to = LweTypes.ciphertexts(op, op.resultType());
          op.requireSameShape();
          int count = op.has(DROP) ? op.position(DROP, Integer.MAX_VALUE) : 1;
          op.require(
              count <= from.current(),
              "cannot drop %s levels from level %s",
              count,
              from.current());
          op.require(
              to.current() == from.current() - count,
              "needs its result at level %s, but it is at %s",
              from.current() - count,
              to.current());
          CiphertextSteps.requirePlain(op, "its result", to.plain(), from.plain());
          if (inferred) {
            op.require(
                to.level() <= from.level()
                    && from.moduli().subList(0, to.level() + 1).equals(to.moduli())
                    && to.space().size() == from.space().size()
                    && to.space().encryption() == from.space().encryption()
                    && to.key().equals(from.key()),
                "needs its result to be its operand without the last limbs");
          }
        })
        .lower((op, b) -> {
          int level = LweTypes.ciphertexts(op, op.resultType()).level();
          return CiphertextSteps.map(
              op, b, (on, call, out) -> on.reduce(ciphertext(call, 0), level, out));
        });
  }
}
