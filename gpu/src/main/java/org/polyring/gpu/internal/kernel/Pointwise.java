package org.polyring.gpu.internal.kernel;

import java.util.function.BiConsumer;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;

/**
 * What the kernels share that give each thread one word. Memory bounds their speed, so they all compute
 * in {@link Arithmetic#WIDE_INTEGERS}.
 *
 * <p>The first axis of a dispatch runs over the words of all polynomials, and the second over limbs. The
 * first two arguments are the number of polynomials and the {@link #fields}.
 */
public final class Pointwise {
  private static final Arithmetic ARITHMETIC = Arithmetic.WIDE_INTEGERS;

  private final Shader shader;
  private final Table fields;

  private Pointwise(Shader shader) {
    this.shader = shader;
    this.fields = shader.arguments().table();
  }

  /** The constants of each limb. */
  public static long[] fields(Basis basis) {
    return basis.table(ARITHMETIC::constants);
  }

  /** The two words that {@link Field#factor} reads. */
  static long[] factor(Prime prime, long residue) {
    return ARITHMETIC.factor(prime, residue);
  }

  /** Gives each thread one place, so that neighbouring threads touch neighbouring words. */
  static void forEachPlace(Shader shader, BiConsumer<Pointwise, Place> body) {
    U32 count = shader.arguments().number();
    var kernel = new Pointwise(shader);
    U32 word = shader.group(0).times(Kernel.THREADS).plus(shader.thread());
    var at = new Place(
        word.shiftRight(shader.logDegree()), shader.group(1), word.and(shader.degree() - 1));
    shader.when(at.polynomial().isBelow(count), () -> body.accept(kernel, at));
  }

  Field field(U32 limb) {
    return ARITHMETIC.field(shader, fields.from(limb.times(Arithmetic.CONSTANTS)));
  }
}
