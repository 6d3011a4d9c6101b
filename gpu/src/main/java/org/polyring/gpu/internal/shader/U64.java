package org.polyring.gpu.internal.shader;

import java.util.List;
import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/** A word. */
public final class U64 extends Unsigned<U64> {
  static final Type TYPE = new Type.Int(64, false);
  private static final Type PRODUCT = new Type.Struct(List.of(TYPE, TYPE), List.of());

  /** How a shader gets the upper word of a product. */
  public enum Multiplier {
    /** By {@code OpUMulExtended}, which some drivers get wrong for words. */
    EXTENDED,
    /** From four products of 32-bit halves. */
    HALVES
  }

  /** Two words: a number of 128 bits, or neighbours in a table. */
  public record Pair(U64 low, U64 high) {}

  U64(Shader shader, Value value) {
    super(shader, value);
  }

  @Override
  U64 wrap(Value result) {
    return new U64(shader, result);
  }

  /** The whole product. */
  public Pair timesWide(U64 b) {
    if (shader.multiplier == Multiplier.EXTENDED) {
      return shader.split(shader.module.value(Op.U_MUL_EXTENDED, PRODUCT, value, b.value));
    }
    // A product of halves leaves room to add two more halves, so no sum carries.
    U64 a0 = lowHalf(), a1 = shiftRight(32), b0 = b.lowHalf(), b1 = b.shiftRight(32);
    U64 first = a1.times(b0).plus(a0.times(b0).shiftRight(32));
    U64 second = a0.times(b1).plus(first.lowHalf());
    return new Pair(times(b), a1.times(b1).plus(first.shiftRight(32)).plus(second.shiftRight(32)));
  }

  public U32 narrowed() {
    return new U32(shader, shader.module.value(Op.U_CONVERT, U32.TYPE, value));
  }

  private U64 lowHalf() {
    return narrowed().widened();
  }
}
