package org.polyring.gpu.internal.shader;

import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/** An index or a count. */
public final class U32 extends Unsigned<U32> {
  static final Type TYPE = new Type.Int(32, false);

  /** The value, if the host knows it, and otherwise -1. */
  final int known;

  U32(Shader shader, Value value, int known) {
    super(shader, value);
    this.known = known;
  }

  U32(Shader shader, Value value) {
    this(shader, value, -1);
  }

  @Override
  U32 wrap(Value result) {
    return new U32(shader, result);
  }

  /** One more, which is known if this is. */
  public U32 next() {
    return known < 0 ? plus(1) : shader.u32(known + 1);
  }

  public U32 bitsReversed() {
    return wrap(shader.module.value(Op.BIT_REVERSE, TYPE, value));
  }

  public U64 widened() {
    return new U64(shader, shader.module.value(Op.U_CONVERT, U64.TYPE, value));
  }
}
