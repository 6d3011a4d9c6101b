package org.polyring.gpu.internal.shader;

import org.polyring.gpu.spirv.SpirvModule;

/** A compute shader, for any degree. Equal kernels write the same code. */
public interface Kernel {
  /** The threads of the widest workgroup, which every device must take. */
  int THREADS = 256;

  void write(Shader shader);

  /** What a profile calls it. */
  String label();

  /** The threads of a workgroup. */
  default int threads(int logDegree) {
    return THREADS;
  }

  default SpirvModule module(int logDegree) {
    return Shader.write(logDegree, threads(logDegree), this::write);
  }
}
