package org.polyring.gpu.internal.shader;

/**
 * How the threads of a workgroup share out the entries of a transform.
 *
 * <p>An entry has a <em>slot</em>. A few adjacent bits of it, from the <em>layout</em> up, number a
 * thread's registers, and the others are the thread's number. So a thread can do as many stages alone;
 * then the entries change layout through workgroup memory.
 */
public final class Exchange {
  private final Shader shader;
  private final int registerBits;

  public Exchange(Shader shader, int registerBits) {
    this.shader = shader;
    this.registerBits = registerBits;
  }

  /** The slot of this thread's register 0. */
  public U32 slot(int layout) {
    U32 thread = shader.thread();
    return thread
        .shiftRight(layout)
        .shiftLeft(layout + registerBits)
        .plus(thread.and((1 << layout) - 1));
  }

  /**
   * Where a register of the thread with this first slot lies in workgroup memory. Mixing the next four
   * bits above a thread's own into the lowest four gives 16 neighbouring threads 16 different banks of
   * words, with no padding.
   */
  public U32 address(U32 slot, int layout, int register) {
    int own = register << layout;
    return slot.xor(slot.shiftRight(registerBits).and(15)).xor(own ^ ((own >> registerBits) & 15));
  }

  /** The layout for the stage of a bit, among the stages of the bits from low to below high. */
  public int layoutOf(int bit, int low, int high) {
    return Math.min(low + (bit - low) / registerBits * registerBits, high - registerBits);
  }
}
