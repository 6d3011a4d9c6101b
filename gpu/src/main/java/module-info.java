/** Encrypted programs and batches of polynomials on a GPU, through Vulkan and SPIR-V that this module writes. */
@org.jspecify.annotations.NullMarked
module org.polyring.gpu {
  /*
   * Each package uses only those below it:
   *
   *     org.polyring.gpu                  the public types, and their checks of arguments
   *     internal.scheme, internal.torus   the engines of BGV, BFV and CKKS, and of TFHE
   *     internal.resident                 copies of the host's objects on the device
   *     internal.engine                   turns a transform, a division or a key switch into dispatches
   *     internal.vulkan                   memory, staging, the queue and pipelines
   *     internal.kernel                   the kernels on polynomials
   *     internal.field                    arithmetic modulo a prime
   *     internal.shader                   typed words, arrays and loops, in which Java writes a shader
   *     spirv                             builds, encodes, decodes and validates modules
   */

  requires transitive org.polyring;
  requires transitive org.polyring.schemes;
  requires org.polyring.ntt;
  requires org.lwjgl;
  requires org.lwjgl.vulkan;
  requires static transitive org.jspecify;

  exports org.polyring.gpu;
  exports org.polyring.gpu.spirv;

  provides org.polyring.schemes.Accelerator.Provider with
      org.polyring.gpu.DeviceProvider;
}
