package org.polyring.gpu.internal.vulkan;

/** Adjacent words of device memory. Closing gives them back, for the commands that follow. */
public final class Region implements AutoCloseable {
  final Block block;
  final int offset;
  final int words;
  final Purpose purpose;

  Region(Block block, int offset, int words, Purpose purpose) {
    this.block = block;
    this.offset = offset;
    this.words = words;
    this.purpose = purpose;
  }

  public int words() {
    return words;
  }

  @Override
  public void close() {
    block.release(offset, words);
  }
}
