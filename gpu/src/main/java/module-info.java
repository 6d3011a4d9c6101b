/** Batches of polynomials on a GPU, through Vulkan and SPIR-V that this module writes. */
@org.jspecify.annotations.NullMarked
module org.polyring.gpu {
  requires transitive org.polyring;
  requires org.lwjgl.vulkan;

  exports org.polyring.gpu;
  exports org.polyring.gpu.spirv;
}
