package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.function.Supplier;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;

/**
 * Arithmetic on batches, entry by entry. After those of {@link Pointwise}, the arguments are the
 * operands and the results, any of which may be an operand.
 */
public enum Elementwise implements Kernel {
  ADD,
  SUBTRACT,
  NEGATE,
  MULTIPLY,
  /** a·b + c. */
  MULTIPLY_ADD,
  /** The three coefficients of (a0 + a1·s)(b0 + b1·s). */
  TENSOR;

  @Override
  public String label() {
    return "batch arithmetic";
  }

  @Override
  public void write(Shader shader) {
    Pointwise.forEachPlace(shader, (kernel, at) -> {
      Field field = kernel.field(at.limb());
      Supplier<Residue> next = () -> field.enter(Rows.of(shader).get(at));
      Supplier<Residue> product = () -> field.restored(field.product(next.get(), next.get()));
      List<Residue> results =
          switch (this) {
            case ADD -> List.of(field.plus(next.get(), next.get()));
            case SUBTRACT -> List.of(field.minus(next.get(), next.get()));
            case NEGATE -> List.of(field.minus(field.enter(shader.u64(0)), next.get()));
            case MULTIPLY -> List.of(product.get());
            case MULTIPLY_ADD -> List.of(field.plus(product.get(), next.get()));
            case TENSOR ->
              Tensor.of(field, List.of(next.get(), next.get()), List.of(next.get(), next.get()));
          };
      results.forEach(result -> Rows.of(shader).set(at, field.leave(result)));
    });
  }
}
