package org.polyring.gpu.internal.kernel;

import java.util.List;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.field.Sums;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;

/**
 * From coefficients to their {@link MixedRadix} digits. The second axis runs over groups, and a thread
 * takes one coefficient through the limbs of one.
 *
 * <p>After those of {@link Pointwise}, the arguments are the table, the limbs of a group and of all, the
 * operand, and the result, which may be the operand.
 */
public record Digits() implements Kernel {
  @Override
  public String label() {
    return "mixed-radix digits";
  }

  @Override
  public void write(Shader shader) {
    Pointwise.forEachPlace(shader, (kernel, at) -> {
      Table table = shader.arguments().table();
      U32 groupLimbs = shader.arguments().number(), limbs = shader.arguments().number();
      Rows in = Rows.of(shader), out = Rows.of(shader);
      U32 first = at.limb().times(groupLimbs);
      shader.loop(groupLimbs.min(limbs.minus(first)), i -> {
        Place own = at.inLimb(first.plus(i));
        Field field = kernel.field(own.limb());
        Table record = table.from(own.limb().times(groupLimbs.plus(1)).times(2));
        List<Residue> lower = Sums.of(shader, field, 1, i, j -> {
          Residue digit = field.enterForeign(out.get(at.inLimb(first.plus(j))), true);
          return List.of(field.factor(record, j.plus(2)).times(digit));
        });
        Residue x = field.factor(record, shader.u32(1)).times(field.enter(in.get(own)));
        Residue sum = field.plus(field.plus(x, field.enter(record.word(0))), lower.get(0));
        out.set(own, field.leave(sum));
      });
    });
  }
}
