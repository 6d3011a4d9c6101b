package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;

/**
 * The map X to X^g. Each thread fetches the entry that it writes, so writes are coalesced. After those
 * of {@link Pointwise}, the arguments are {@link #argument}, the operand and another batch for the result.
 */
public enum Automorphism implements Kernel {
  OF_COEFFICIENTS,
  OF_EVALUATIONS;

  /** What the kernel needs of an odd g: itself, or on coefficients its inverse, modulo 2N. */
  public int argument(long g, int logDegree) {
    return this == OF_EVALUATIONS ? (int) g & ((2 << logDegree) - 1) : Order.inverse(g, logDegree);
  }

  @Override
  public String label() {
    return "automorphism";
  }

  @Override
  public void write(Shader shader) {
    Pointwise.forEachPlace(shader, (kernel, at) -> {
      U32 g = shader.arguments().number();
      Rows in = Rows.of(shader), out = Rows.of(shader);
      int n = shader.degree();
      if (this == OF_COEFFICIENTS) {
        // X^i comes from X^(i/g), and X^N = -1.
        Field field = kernel.field(at.limb());
        U32 exponent = at.position().times(g).and(2 * n - 1);
        U64 entry = in.get(at.at(exponent.and(n - 1)));
        U64 negated = field.leave(field.minus(field.enter(shader.u64(0)), field.enter(entry)));
        out.set(at, entry.where(exponent.isBelow(n), negated));
      } else {
        U32 source = Order.source(shader, Order.index(shader, at.position()), g);
        out.set(at, in.get(at.at(Order.position(shader, source))));
      }
    });
  }
}
