/** Encrypted programs and batches of polynomials on a GPU, through Vulkan and SPIR-V that this module writes. */
@org.jspecify.annotations.NullMarked
module org.polyring.gpu {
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
