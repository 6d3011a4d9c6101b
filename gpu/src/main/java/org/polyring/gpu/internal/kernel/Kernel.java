package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.Shader;

/**
 * A compute shader over a batch. Equal kernels write the same code.
 *
 * <p>The first axis of a dispatch runs over the coefficients of all polynomials, and the second
 * over limbs. So workgroups that run together share a limb's twiddles or key in the cache. The first
 * argument is always the number of polynomials.
 */
public interface Kernel {
  void write(Shader shader);

  /** How many coefficients one workgroup takes. */
  default int groupCoefficients() {
    return Shader.THREADS;
  }

  /** The value of the shader's specialization constant for the modulus, if it has one. */
  default long fixedModulus() {
    return 0;
  }
}
