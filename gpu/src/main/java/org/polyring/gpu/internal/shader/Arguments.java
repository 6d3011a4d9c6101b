package org.polyring.gpu.internal.shader;

import java.util.List;
import org.polyring.gpu.spirv.ModuleBuilder;
import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/**
 * Declares what a shader is given. A dispatch must give its arguments in the order declared.
 *
 * <p>Each array takes the next binding, and the next push constant for its offset in that buffer.
 * So a descriptor always covers a whole buffer, and no alignment of offsets applies.
 */
public final class Arguments {
  /** The most arrays that a shader takes. */
  public static final int MAX_BUFFERS = 12;

  /** The push constants that every device has room for. */
  public static final int MAX_NUMBERS = 32;

  private static final int PUSH_CONSTANT = 9, STORAGE_BUFFER = 12;
  private static final int ALIASED = 20, NON_WRITABLE = 24, BINDING = 33, DESCRIPTOR_SET = 34;
  private static final Type PAIR = new Type.Vector(U64.TYPE, 2);

  private final Shader shader;
  private final ModuleBuilder module;
  private final Value pushed;
  private int buffers;
  private int numbers;

  Arguments(Shader shader) {
    this.shader = shader;
    this.module = shader.module;
    this.pushed = block(PUSH_CONSTANT, new Type.Array(U32.TYPE, MAX_NUMBERS, Integer.BYTES));
  }

  public U32 number() {
    Value pointer = element(pushed, PUSH_CONSTANT, U32.TYPE, shader.u32(numbers++));
    return new U32(shader, module.value(Op.LOAD, U32.TYPE, pointer));
  }

  /** Words to read or write, which another argument may share. */
  public Words data() {
    Value words = buffer(buffers++, U64.TYPE, Long.BYTES, ALIASED);
    return new Words(shader, index -> element(words, STORAGE_BUFFER, U64.TYPE, index))
        .from(number());
  }

  /** Words that nothing writes, at an even offset. */
  public Table table() {
    int binding = buffers++;
    Value words = buffer(binding, U64.TYPE, Long.BYTES, NON_WRITABLE);
    Value pairs = buffer(binding, PAIR, 2 * Long.BYTES, NON_WRITABLE);
    return new Table(
        new Words(shader, index -> element(words, STORAGE_BUFFER, U64.TYPE, index)),
        index ->
            shader.split(module.value(Op.LOAD, PAIR, element(pairs, STORAGE_BUFFER, PAIR, index))),
        number());
  }

  private Value buffer(int binding, Type element, int stride, int decoration) {
    Value buffer = block(STORAGE_BUFFER, new Type.RuntimeArray(element, stride));
    module.add(Op.DECORATE, buffer, Operand.of(DESCRIPTOR_SET), Operand.of(0));
    module.add(Op.DECORATE, buffer, Operand.of(BINDING), Operand.of(binding));
    module.add(Op.DECORATE, buffer, Operand.of(decoration));
    return buffer;
  }

  private Value block(int storage, Type array) {
    return module.variable(new Type.Pointer(storage, new Type.Struct(List.of(array), List.of(0))));
  }

  private Value element(Value block, int storage, Type type, U32 index) {
    return module.value(
        Op.ACCESS_CHAIN, new Type.Pointer(storage, type), block, shader.u32(0).value, index.value);
  }
}
