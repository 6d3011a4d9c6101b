package org.polyring.gpu.internal.shader;

import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/** A word. */
public final class U64 extends Unsigned<U64> {
  static final Type TYPE = new Type.Int(64, false);

  /** Two neighbours in a table. */
  public record Pair(U64 low, U64 high) {}

  U64(Shader shader, Value value) {
    super(shader, value);
  }

  @Override
  U64 wrap(Value result) {
    return new U64(shader, result);
  }

  /** The upper word of the product. It is made of halves, since drivers have got {@code OpUMulExtended} wrong for words. */
  public U64 timesHigh(U64 b) {
    // A product of halves leaves room to add two more halves, so no sum carries.
    U64 first = highHalf().times(b.lowHalf()).plus(lowHalf().times(b.lowHalf()).highHalf());
    U64 second = lowHalf().times(b.highHalf()).plus(first.lowHalf());
    return highHalf().times(b.highHalf()).plus(first.highHalf()).plus(second.highHalf());
  }

  /** The same from three products of halves, and so up to 2 too small. */
  public U64 timesHighRoughly(U64 b) {
    return highHalf()
        .times(b.highHalf())
        .plus(highHalf().times(b.lowHalf()).highHalf())
        .plus(lowHalf().times(b.highHalf()).highHalf());
  }

  /** The double with these bits. */
  public F64 asDouble() {
    return new F64(shader, shader.module.value(Op.BITCAST, F64.TYPE, value));
  }

  public U32 narrowed() {
    return new U32(shader, shader.module.value(Op.U_CONVERT, U32.TYPE, value));
  }

  public U64 lowHalf() {
    return narrowed().widened();
  }

  public U64 highHalf() {
    return shiftRight(Integer.SIZE).lowHalf();
  }
}
