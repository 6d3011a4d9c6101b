package org.polyring.gpu.internal.kernel;

import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * The 2048 entries that a workgroup transforms, eight in the registers of each thread.
 *
 * <p>An entry has a <em>slot</em> of 11 bits. Three adjacent bits, from the <em>layout</em> up,
 * number a thread's registers, and the other eight are the thread's number. So a thread can do three
 * stages alone; then the tile changes layout through workgroup memory.
 *
 * <p>The top {@code columnBits} of a slot are the top bits of the entry's index, and the others are
 * the lowest. With no column bits, a tile is contiguous, and may hold several small polynomials.
 */
public final class Tile {
  static final int BITS = 11, REGISTER_BITS = 3, REGISTERS = 1 << REGISTER_BITS;

  /** Also the least workgroup memory that Vulkan promises. */
  public static final int BYTES = Long.BYTES << BITS;

  final U64[] registers = new U64[REGISTERS];
  private final Shader shader;
  private final int logDegree;
  private final int columnBits;
  private final int runBits;
  private final Words shared;
  private int layout;

  Tile(Shader shader, int logDegree, int columnBits, int layout) {
    this.shader = shader;
    this.logDegree = logDegree;
    this.columnBits = columnBits;
    this.runBits = BITS - columnBits;
    this.shared = shader.sharedWords(1 << BITS);
    this.layout = layout;
  }

  /** The polynomial that all this thread's registers belong to, in every layout below log N - 2. */
  U32 polynomial() {
    U32 first = shader.group(0).shiftLeft(BITS).plus(shader.thread().shiftLeft(REGISTER_BITS));
    return first.shiftRight(logDegree);
  }

  /** The bit of an entry's index that a bit of its slot stands for. */
  int indexBit(int slotBit) {
    return slotBit < runBits ? slotBit : slotBit - BITS + logDegree;
  }

  /** The index, in its polynomial, of the entry in register 0. */
  U32 index() {
    int rowBits = logDegree - columnBits;
    U32 slot = slot();
    U32 inRow = shader.group(0).shiftLeft(runBits).plus(slot.and(mask(runBits)));
    return slot.shiftRight(runBits).shiftLeft(rowBits).plus(inRow.and(mask(rowBits)));
  }

  /** How much greater the index of another register's entry is. */
  int offset(int register) {
    return register << indexBit(layout);
  }

  void load(Words row) {
    Words own = row.from(index());
    for (int r = 0; r < REGISTERS; r++) {
      registers[r] = own.get(offset(r));
    }
  }

  void store(Words row) {
    Words own = row.from(index());
    for (int r = 0; r < REGISTERS; r++) {
      own.set(offset(r), registers[r]);
    }
  }

  /** One barrier is enough: a thread overwrites only the slots that it alone has just read. */
  void changeLayout(int next) {
    if (next == layout) {
      return;
    }
    for (int r = 0; r < REGISTERS; r++) {
      shared.set(address(r), registers[r]);
    }
    shader.barrier();
    layout = next;
    for (int r = 0; r < REGISTERS; r++) {
      registers[r] = shared.get(address(r));
    }
  }

  /** The slot of register 0. */
  private U32 slot() {
    U32 thread = shader.thread();
    return thread
        .shiftRight(layout)
        .shiftLeft(layout + REGISTER_BITS)
        .plus(thread.and(mask(layout)));
  }

  /**
   * Where a register lies in workgroup memory. Mixing bits 3 to 6 of the slot into its lowest four
   * gives 16 neighbouring threads 16 different banks of words, in every layout and with no padding.
   */
  private U32 address(int register) {
    U32 slot = slot();
    int own = register << layout;
    return slot.xor(slot.shiftRight(3).and(15)).xor(own ^ ((own >> 3) & 15));
  }

  private static int mask(int bits) {
    return (1 << bits) - 1;
  }
}
