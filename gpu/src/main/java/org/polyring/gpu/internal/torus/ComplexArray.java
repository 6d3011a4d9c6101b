package org.polyring.gpu.internal.torus;

import java.util.List;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.Words;

/** Complex numbers in workgroup memory, or private to a thread. */
record ComplexArray(Words real, Words imaginary) {
  /** A thread's registers, for a loop to assign. */
  static ComplexArray holding(Shader shader, List<Complex> values) {
    var array =
        new ComplexArray(shader.privateWords(values.size()), shader.privateWords(values.size()));
    array.setAll(values);
    return array;
  }

  Complex get(U32 index) {
    return new Complex(real.get(index).asDouble(), imaginary.get(index).asDouble());
  }

  void set(U32 index, Complex z) {
    real.set(index, z.real().bits());
    imaginary.set(index, z.imaginary().bits());
  }

  List<Complex> all() {
    return Fourier.each(
        r -> new Complex(real.get(r).asDouble(), imaginary.get(r).asDouble()));
  }

  void setAll(List<Complex> values) {
    for (int r = 0; r < values.size(); r++) {
      real.set(r, values.get(r).real().bits());
      imaginary.set(r, values.get(r).imaginary().bits());
    }
  }
}
