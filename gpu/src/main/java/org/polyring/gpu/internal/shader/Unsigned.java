package org.polyring.gpu.internal.shader;

import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.Type;

/** An unsigned integer in a shader. Each operation wraps, and adds its instruction at once. */
public abstract sealed class Unsigned<T extends Unsigned<T>> permits U32, U64 {
  /** The result of a comparison. */
  public record Condition(Value value) {}

  final Shader shader;
  final Value value;

  Unsigned(Shader shader, Value value) {
    this.shader = shader;
    this.value = value;
  }

  abstract T wrap(Value result);

  public T plus(T b) {
    return apply(Op.I_ADD, b.value);
  }

  public T plus(long b) {
    return apply(Op.I_ADD, constant(b));
  }

  public T minus(T b) {
    return apply(Op.I_SUB, b.value);
  }

  public T minus(long b) {
    return apply(Op.I_SUB, constant(b));
  }

  public T negated() {
    return wrap(constant(0)).minus(wrap(value));
  }

  public T times(T b) {
    return apply(Op.I_MUL, b.value);
  }

  public T times(long b) {
    return apply(Op.I_MUL, constant(b));
  }

  public T dividedBy(T b) {
    return apply(Op.U_DIV, b.value);
  }

  public T and(long b) {
    return apply(Op.BITWISE_AND, constant(b));
  }

  public T or(long b) {
    return apply(Op.BITWISE_OR, constant(b));
  }

  public T xor(long b) {
    return apply(Op.BITWISE_XOR, constant(b));
  }

  public T xor(T b) {
    return apply(Op.BITWISE_XOR, b.value);
  }

  public T shiftLeft(int bits) {
    return shiftLeft(shader.u32(bits));
  }

  public T shiftLeft(U32 bits) {
    return apply(Op.SHIFT_LEFT_LOGICAL, bits.value);
  }

  public T shiftRight(int bits) {
    return shiftRight(shader.u32(bits));
  }

  public T shiftRight(U32 bits) {
    return apply(Op.SHIFT_RIGHT_LOGICAL, bits.value);
  }

  /** Shifts in copies of the top bit. */
  public T shiftRightSigned(int bits) {
    return apply(Op.SHIFT_RIGHT_ARITHMETIC, shader.u32(bits).value);
  }

  public T min(T b) {
    return where(isBelow(b), b);
  }

  public Condition isZero() {
    return isBelow(1);
  }

  public Condition isPositive() {
    return wrap(constant(0)).isBelow(wrap(value));
  }

  public Condition isBelow(long b) {
    return isBelow(wrap(constant(b)));
  }

  public Condition isBelow(T b) {
    return new Condition(shader.module.value(Op.U_LESS_THAN, Type.Basic.BOOL, value, b.value));
  }

  /** This where the condition holds, and elsewhere the other. It does not branch. */
  public T where(Condition condition, T otherwise) {
    return wrap(
        shader.module.value(Op.SELECT, value.type(), condition.value(), value, otherwise.value));
  }

  /** From [0, 2m) to [0, m). */
  public T reducedOnce(T m) {
    return where(isBelow(m), minus(m));
  }

  private Value constant(long c) {
    return shader.constant(value.type(), c);
  }

  private T apply(Op op, Value operand) {
    return wrap(shader.module.value(op, value.type(), value, operand));
  }
}
