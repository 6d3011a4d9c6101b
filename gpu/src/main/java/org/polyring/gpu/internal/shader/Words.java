package org.polyring.gpu.internal.shader;

import java.util.function.Function;
import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand.Value;

/** An array of words, in a buffer, in workgroup memory or private to a thread. */
public final class Words {
  private final Shader shader;
  private final Function<U32, Value> pointer;

  Words(Shader shader, Function<U32, Value> pointer) {
    this.shader = shader;
    this.pointer = pointer;
  }

  /** The words from an index on. */
  public Words from(U32 start) {
    return new Words(shader, index -> pointer.apply(start.plus(index)));
  }

  public U64 get(int index) {
    return get(shader.u32(index));
  }

  public U64 get(U32 index) {
    return new U64(shader, shader.module.value(Op.LOAD, U64.TYPE, pointer.apply(index)));
  }

  public void set(int index, U64 word) {
    set(shader.u32(index), word);
  }

  public void set(U32 index, U64 word) {
    shader.module.add(Op.STORE, pointer.apply(index), word.value);
  }
}
