package org.polyring.gpu.internal.kernel;

import java.util.List;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * The inner products of some digits of x with both columns of a key, in QP and in NTT form, added to
 * a multiple of two addends.
 *
 * <p>A digit equals x on its own group of limbs, so only its other limbs are stored, one digit after
 * another. A key may have more limbs of Q than x has. The arguments are those that {@link #write}
 * declares, and the results may be the addends.
 *
 * @param digits how many digits, and rows of the key, the kernel takes
 */
public record KeyProduct(int digits) implements Kernel {
  @Override
  public void write(Shader shader) {
    Rows.forEachPlace(shader, at -> {
      Arguments arguments = shader.arguments();
      U32 limb = at.limb();
      Field field = Field.of(shader, limb);
      U32 firstLimb = arguments.number(), groupLimbs = arguments.number();
      U32 limbsOfQ = arguments.number(), limbsOfQp = arguments.number();
      U32 unusedKeyLimbs = arguments.number();
      Words addendFactor = arguments.table().from(limb.times(2));
      Rows x = Rows.of(shader), lifted = Rows.of(shader);
      List<Rows> key = columns(shader), out = columns(shader);
      List<Sum> sums =
          List.of(addend(shader, field, addendFactor, at), addend(shader, field, addendFactor, at));

      Words fetched = shader.privateWords(1);
      U32 keyLimb = limb.where(limb.isBelow(limbsOfQ), limb.plus(unusedKeyLimbs));
      shader.repeat(shader.u32(digits), i -> {
        U32 start = firstLimb.plus(i.times(groupLimbs)), rest = limbsOfQ.minus(start);
        U32 size = rest.where(rest.isBelow(groupLimbs), groupLimbs);
        U32 row = limb.where(limb.isBelow(start), limb.minus(size))
            .plus(i.times(limbsOfQp.minus(groupLimbs)));
        shader.when(
            limb.minus(start).isBelow(size),
            () -> fetched.set(0, x.get(at)),
            () -> fetched.set(0, lifted.get(at.inLimb(row))));
        U64 digit = fetched.get(0);
        for (int c = 0; c < 2; c++) {
          sums.get(c).add(digit, key.get(c).get(at.inPolynomial(i).inLimb(keyLimb)));
        }
      });
      for (int c = 0; c < 2; c++) {
        out.get(c).set(at, field.reduce(sums.get(c).value()));
      }
    });
  }

  /** Declares an addend and its number of limbs, and starts a sum from its multiple. */
  private Sum addend(Shader shader, Field field, Words factor, Rows.Place at) {
    Rows addend = Rows.of(shader);
    Words start = shader.privateWords(1);
    shader.when(
        at.limb().isBelow(shader.arguments().number()),
        () -> start.set(0, field.multiply(addend.get(at), factor, 0)),
        () -> start.set(0, shader.u64(0)));
    return new Sum(shader, field, start.get(0), digits);
  }

  private static List<Rows> columns(Shader shader) {
    return List.of(Rows.of(shader), Rows.of(shader));
  }
}
