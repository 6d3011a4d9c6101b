package org.polyring.gpu.internal.vulkan;

/** Adjacent words of device memory. Closing gives them back, for the commands that follow. */
public final class Region implements AutoCloseable {
  final Block block;
  final int offset;
  final int words;

  Region(Block block, int offset, int words) {
    this.block = block;
    this.offset = offset;
    this.words = words;
  }

  @Override
  public void close() {
    block.release(offset, words);
  }
}
