package org.polyring.gpu.internal.kernel;

import java.util.function.Consumer;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * A batch as a shader sees it: a polynomial is a row of N words for each limb, and the next one
 * starts a stride later. A stride of 0 repeats one polynomial.
 */
record Rows(Words words, U32 stride, U32 logDegree) {
  /** One coefficient of one limb of one polynomial. */
  record Place(U32 polynomial, U32 limb, U32 index) {
    Place inPolynomial(U32 other) {
      return new Place(other, limb, index);
    }

    Place inLimb(U32 other) {
      return new Place(polynomial, other, index);
    }

    Place atIndex(U32 other) {
      return new Place(polynomial, limb, other);
    }
  }

  /** Declares the next two arguments. */
  static Rows of(Shader shader) {
    return new Rows(shader.arguments().data(), shader.arguments().number(), shader.logDegree());
  }

  /** Gives each thread one place, so that neighbouring threads touch neighbouring words. */
  static void forEachPlace(Shader shader, Consumer<Place> body) {
    U32 count = shader.arguments().number();
    U32 position = shader.group(0).times(Shader.THREADS).plus(shader.thread());
    U32 polynomial = position.shiftRight(shader.logDegree());
    U32 index = position.and(shader.degree().minus(shader.u32(1)));
    shader.when(
        polynomial.isBelow(count),
        () -> body.accept(new Place(polynomial, shader.group(1), index)));
  }

  Words row(U32 polynomial, U32 limb) {
    return words.from(polynomial.times(stride).plus(limb.shiftLeft(logDegree)));
  }

  U64 get(Place at) {
    return row(at.polynomial(), at.limb()).get(at.index());
  }

  void set(Place at, U64 word) {
    row(at.polynomial(), at.limb()).set(at.index(), word);
  }
}
