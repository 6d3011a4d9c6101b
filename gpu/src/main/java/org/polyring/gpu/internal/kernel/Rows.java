package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * Polynomials as a shader sees them: each is a row of N words for each limb, and the next one starts a
 * stride later. A stride of 0 repeats one polynomial.
 */
record Rows(Words words, U32 stride, int logDegree) {
  /** Declares the next two arguments. */
  static Rows of(Shader shader) {
    return new Rows(shader.arguments().data(), shader.arguments().number(), shader.logDegree());
  }

  /** The words of a row, from a place in it on. */
  Words from(Place at) {
    return words.from(
        at.polynomial().times(stride).plus(at.limb().shiftLeft(logDegree)).plus(at.position()));
  }

  U64 get(Place at) {
    return from(at).get(0);
  }

  void set(Place at, U64 word) {
    from(at).set(0, word);
  }
}
