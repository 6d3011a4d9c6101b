package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;

/**
 * The map X to X^g. Each thread fetches the entry that it writes, so writes are coalesced. The
 * arguments are {@link Field#table}, {@link #argument}, the operand and another batch for the result.
 */
public enum Automorphism implements Kernel {
  OF_COEFFICIENTS,
  OF_EVALUATIONS;

  /** What the kernel needs of an odd g: itself, or on coefficients its inverse, modulo 2N. */
  public int argument(long g, int degree) {
    return (int) (this == OF_EVALUATIONS ? g : Prime.wordInverse(g)) & (2 * degree - 1);
  }

  @Override
  public void write(Shader shader) {
    Rows.forEachPlace(shader, at -> {
      Field field = Field.of(shader, at.limb());
      U32 g = shader.arguments().number();
      Rows in = Rows.of(shader), out = Rows.of(shader);
      U32 n = shader.degree();
      if (this == OF_COEFFICIENTS) {
        // X^i comes from X^(i/g), and X^N = -1.
        U32 exponent = at.index().times(g).and(n.times(2).minus(shader.u32(1)));
        U64 entry = in.get(at.atIndex(exponent.reducedOnce(n)));
        out.set(at, entry.where(exponent.isBelow(n), field.negate(entry)));
      } else {
        // Entry rev(r) is the value at root^(2r + 1), and g(2r + 1) = 2(gr + g/2) + 1.
        U32 spare = shader.u32(Integer.SIZE).minus(shader.logDegree());
        U32 r = at.index().shiftLeft(spare).bitsReversed();
        U32 source = r.times(g).plus(g.shiftRight(1)).shiftLeft(spare).bitsReversed();
        out.set(at, in.get(at.atIndex(source)));
      }
    });
  }
}
