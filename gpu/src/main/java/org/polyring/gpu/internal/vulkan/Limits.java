package org.polyring.gpu.internal.vulkan;

/**
 * How much a device takes.
 *
 * @param memoryBytes in all its buffers
 * @param bufferBytes in one buffer
 * @param groups along the first axis of a dispatch
 */
public record Limits(long memoryBytes, long bufferBytes, int groups) {
  /** Whatever the device allows, a byte's offset and a coefficient's position must fit 31 bits. */
  public static final Limits WIDEST = new Limits(Long.MAX_VALUE, 1L << 30, 1 << 19);

  Limits and(Limits other) {
    return new Limits(
        Math.min(memoryBytes, other.memoryBytes),
        Math.min(bufferBytes, other.bufferBytes),
        Math.min(groups, other.groups));
  }

  public int bufferWords() {
    return (int) (bufferBytes / Long.BYTES);
  }
}
