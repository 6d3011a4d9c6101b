package org.polyring.gpu.internal.shader;

import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/** An index or a count. */
public final class U32 extends Unsigned<U32> {
  static final Type TYPE = new Type.Int(32, false);

  U32(Shader shader, Value value) {
    super(shader, value);
  }

  @Override
  U32 wrap(Value result) {
    return new U32(shader, result);
  }

  public U32 bitsReversed() {
    return wrap(shader.module.value(Op.BIT_REVERSE, TYPE, value));
  }

  public U64 widened() {
    return new U64(shader, shader.module.value(Op.U_CONVERT, U64.TYPE, value));
  }
}
