package org.polyring.gpu.internal.shader;

import org.polyring.gpu.internal.shader.Unsigned.Condition;
import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/** A double in a shader. The driver may neither reorder nor merge its operations. */
public final class F64 {
  static final Type TYPE = new Type.FloatingPoint(64);

  /** 1.5·2^52. Added to a number below 2^51 in size, it leaves no bits for a fraction. */
  public static final double ROUNDER = 0x1.8p52;

  private static final int NO_CONTRACTION = 42, FMA = 50;

  private final Shader shader;
  private final Value value;

  F64(Shader shader, Value value) {
    this.shader = shader;
    this.value = value;
  }

  public F64 plus(F64 b) {
    return strict(Op.F_ADD, value, b.value);
  }

  public F64 plus(double b) {
    return plus(shader.f64(b));
  }

  public F64 minus(F64 b) {
    return strict(Op.F_SUB, value, b.value);
  }

  public F64 times(F64 b) {
    return strict(Op.F_MUL, value, b.value);
  }

  public F64 times(double b) {
    return times(shader.f64(b));
  }

  public F64 negated() {
    return strict(Op.F_NEGATE, value);
  }

  /** this·b + c. Cards round it once, but Vulkan lets a driver round twice. */
  public F64 timesPlus(F64 b, F64 c) {
    return strict(Op.EXT_INST, shader.library(), Operand.of(FMA), value, b.value, c.value);
  }

  /** The nearest integer, for a size below 2^51. */
  public F64 rounded() {
    return plus(ROUNDER).plus(-ROUNDER);
  }

  public Condition isNegative() {
    return new Condition(
        shader.module.value(Op.F_ORD_LESS_THAN, Type.Basic.BOOL, value, shader.f64(0).value));
  }

  /** This where the condition holds, and elsewhere the other. It does not branch. */
  public F64 where(Condition condition, F64 otherwise) {
    return new F64(
        shader, shader.module.value(Op.SELECT, TYPE, condition.value(), value, otherwise.value));
  }

  public U64 bits() {
    return new U64(shader, shader.module.value(Op.BITCAST, U64.TYPE, value));
  }

  /** The integer part in two's complement, for a size below 2^63. */
  public U64 truncated() {
    return new U64(shader, shader.module.value(Op.CONVERT_F_TO_S, U64.TYPE, value));
  }

  private F64 strict(Op op, Operand... operands) {
    Value result = shader.module.value(op, TYPE, operands);
    shader.module.add(Op.DECORATE, result, Operand.of(NO_CONTRACTION));
    return new F64(shader, result);
  }
}
