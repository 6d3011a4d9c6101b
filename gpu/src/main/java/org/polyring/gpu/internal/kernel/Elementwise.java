package org.polyring.gpu.internal.kernel;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * Arithmetic entry by entry. The arguments are {@link Field#table}, the operands and the results,
 * any of which may be an operand.
 */
public enum Elementwise implements Kernel {
  ADD,
  SUBTRACT,
  NEGATE,
  MULTIPLY,
  /** a·b + c. */
  MULTIPLY_ADD,
  /** a·k + b, with a table of the {@link #scalar} k before the operands. */
  SCALE_ADD,
  /** The three coefficients of (a0 + a1·s)(b0 + b1·s). */
  TENSOR;

  /** For each limb, the scalar's residue and its quotient. */
  public static long[] scalar(Basis basis, BigInteger k) {
    return basis.table(prime -> prime.withQuotients(prime.residue(k)));
  }

  @Override
  public void write(Shader shader) {
    Rows.forEachPlace(shader, at -> {
      Field field = Field.of(shader, at.limb());
      Supplier<U64> operand = () -> Rows.of(shader).get(at);
      List<U64> results =
          switch (this) {
            case ADD -> List.of(field.add(operand.get(), operand.get()));
            case SUBTRACT -> List.of(field.subtract(operand.get(), operand.get()));
            case NEGATE -> List.of(field.negate(operand.get()));
            case MULTIPLY -> List.of(field.multiply(operand.get(), operand.get()));
            case MULTIPLY_ADD ->
              List.of(field.add(field.multiply(operand.get(), operand.get()), operand.get()));
            case SCALE_ADD -> {
              Words k = shader.arguments().table().from(at.limb().times(2));
              yield List.of(field.add(field.multiply(operand.get(), k, 0), operand.get()));
            }
            case TENSOR -> {
              U64 a0 = operand.get(), a1 = operand.get(), b0 = operand.get(), b1 = operand.get();
              U64 middle = field.reduce(field.accumulate(a0.timesWide(b1), a1, b0));
              yield List.of(field.multiply(a0, b0), middle, field.multiply(a1, b1));
            }
          };
      results.forEach(result -> Rows.of(shader).set(at, result));
    });
  }
}
