package org.polyring.gpu.internal.field;

import java.util.function.BiFunction;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;

/**
 * Arithmetic modulo one limb's prime, in a shader. No operation branches.
 *
 * <p>Each {@link Residue} carries its bound while the shader is written, and an operation reduces an
 * operand only if the result could otherwise pass the {@link #limit}. So a kernel needs no range
 * argument of its own.
 */
public abstract sealed class Field permits IntegerField, DoubleField {
  /** A constant, in the form in which {@link Arithmetic#factors} has tabulated it. */
  public interface Factor {
    /** The product with any residue. */
    Residue times(Residue x);
  }

  /** The two results of a butterfly. */
  public record Both(Residue sum, Residue difference) {}

  /** No residue's bound is greater. */
  public abstract double limit();

  /** The bound of a first operand of {@link #product} that is best for sums of products with words. */
  public abstract double multiplicand();

  /** A word in [0, q). */
  public abstract Residue enter(U64 word);

  /**
   * A residue of another prime, which may only be multiplied by a {@link Factor}.
   *
   * @param wide whether it may be 2^50 or more
   */
  public abstract Residue enterForeign(U64 word, boolean wide);

  /** The word in [0, q). */
  public abstract U64 leave(Residue x);

  /** The factor that begins at word 2i of a table. */
  public abstract Factor factor(Table table, U32 i);

  /** Factor i of a table with no padding. */
  public abstract Factor twiddle(Table table, U32 i);

  /** a·b, divided by a constant that {@link #restored} takes out again. Sums of these are cheap. */
  public abstract Residue product(Residue a, Residue b);

  public abstract Residue restored(Residue products);

  /** The same residue with a smaller bound. */
  abstract Residue fold(Residue x);

  /** The bound that {@link #fold} gives. */
  abstract double folded(double bound);

  /** a + b, for which the caller has made room. */
  abstract Residue sum(Residue a, Residue b);

  /** a - b, for which the caller has made room. */
  abstract Residue difference(Residue a, Residue b);

  public final Residue plus(Residue a, Residue b) {
    return withRoom(a, b, this::sum);
  }

  public final Residue minus(Residue a, Residue b) {
    return withRoom(a, b, this::difference);
  }

  /** a + b and a - b. */
  public final Both butterfly(Residue a, Residue b) {
    return withRoom(a, b, (x, y) -> new Both(sum(x, y), difference(x, y)));
  }

  private <T> T withRoom(Residue a, Residue b, BiFunction<Residue, Residue, T> operation) {
    if (a.bound() + b.bound() <= limit()) {
      return operation.apply(a, b);
    }
    return a.bound() >= b.bound()
        ? withRoom(fold(a), b, operation)
        : withRoom(a, fold(b), operation);
  }

  /** The same residue with a bound no greater than this, which must be 1 or more. */
  public final Residue atMost(Residue x, double bound) {
    return x.bound() <= bound ? x : atMost(fold(x), bound);
  }
}
