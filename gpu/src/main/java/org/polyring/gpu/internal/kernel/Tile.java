package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.shader.Exchange;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * The up to 2048 entries of one limb that a workgroup transforms, 16 in the registers of each thread.
 *
 * <p>The first axis of a dispatch runs over the tiles of all polynomials, and the second over limbs. So
 * workgroups that run together share a limb's twiddles or key in the cache. In a tile of columns, the top
 * bits of an entry's {@link Exchange slot} are the top bits of its index, and the others are the lowest.
 * Any other tile is contiguous.
 */
public final class Tile {
  static final int MAX_BITS = 11, REGISTER_BITS = 4, REGISTERS = 1 << REGISTER_BITS;

  /** The bounds between the passes. With them, no stage in narrow integers needs a reduction going forward, and few going back. */
  private static final int FORWARD_BOUND = 4096, INVERSE_BOUND = 32;

  final Field field;
  final boolean inverse;

  /** The tile has a stage for each bit of a slot from low up to, but not including, high. */
  final int low, high;

  private final Shader shader;
  private final Exchange exchange;
  private final Words shared;
  private final int bits;
  private final int columnBits;
  private int layout;

  /** Starts in the layout of its first stage. Tiles that never run together may share their memory. */
  Tile(Shader shader, Words shared, Field field, Reach reach, boolean inverse) {
    int columnStages = Reach.columnStages(shader.logDegree());
    this.shader = shader;
    this.shared = shared;
    this.field = field;
    this.inverse = inverse;
    this.exchange = new Exchange(shader, REGISTER_BITS);
    this.bits = bits(shader.logDegree());
    this.columnBits = reach == Reach.COLUMNS ? columnStages : 0;
    this.low = reach == Reach.ROWS ? 0 : bits - columnBits;
    this.high = reach == Reach.ROWS ? shader.logDegree() - columnStages : bits;
    this.layout = reach == Reach.NONE ? bits - REGISTER_BITS : layoutOf(inverse ? low : high - 1);
  }

  /** The workgroups for one limb of one polynomial. */
  public static int count(int logDegree) {
    return 1 << (logDegree - bits(logDegree));
  }

  static int threads(int logDegree) {
    return 1 << (bits(logDegree) - REGISTER_BITS);
  }

  /** Declares workgroup memory: at most 16 KiB, the least that Vulkan promises. */
  static Words memory(Shader shader) {
    return shader.sharedWords(1 << bits(shader.logDegree()));
  }

  private static int bits(int logDegree) {
    return Math.min(logDegree, MAX_BITS);
  }

  int layoutOf(int slotBit) {
    return exchange.layoutOf(slotBit, low, high);
  }

  /** The bit of an entry's index that a bit of its slot stands for. */
  int indexBit(int slotBit) {
    return slotBit < bits - columnBits ? slotBit : slotBit - bits + shader.logDegree();
  }

  /** The index, in its polynomial, of the entry in register 0. */
  U32 index() {
    int runBits = bits - columnBits;
    U32 slot = exchange.slot(layout), tile = shader.group(0).and(count(shader.logDegree()) - 1);
    return slot.shiftRight(runBits)
        .shiftLeft(shader.logDegree() - columnBits)
        .plus(tile.shiftLeft(runBits))
        .plus(slot.and((1 << runBits) - 1));
  }

  /** How much greater the index of another register's entry is. */
  int offset(int register) {
    return register << indexBit(layout);
  }

  /** Where register 0 lies in memory. Only evaluations are read or written in layout 0. */
  Place place() {
    U32 polynomial = shader.group(0).shiftRight(shader.logDegree() - bits);
    return new Place(
        polynomial, shader.group(1), layout == 0 ? Order.position(shader, index()) : index());
  }

  private int distance(int register) {
    return layout == 0 ? register * Order.spacing(shader.logDegree()) : offset(register);
  }

  /** The words of all registers, given the place of the first. */
  List<U64> words(Rows rows, Place first) {
    Words own = rows.from(first);
    return IntStream.range(0, REGISTERS).mapToObj(r -> own.get(distance(r))).toList();
  }

  List<Residue> residues(Rows rows, Place first) {
    return words(rows, first).stream().map(field::enter).toList();
  }

  /** What {@link #storeBetween} has left. */
  List<Residue> between(Rows rows, Place first) {
    return words(rows, first).stream()
        .map(word -> new Residue(word, boundBetween()))
        .toList();
  }

  void store(Rows rows, List<Residue> entries) {
    storeWords(rows, entries.stream().map(field::leave).toList());
  }

  void storeBetween(Rows rows, List<Residue> entries) {
    storeWords(
        rows, entries.stream().map(x -> field.atMost(x, boundBetween()).bits()).toList());
  }

  private double boundBetween() {
    return Math.min(field.limit(), inverse ? INVERSE_BOUND : FORWARD_BOUND);
  }

  private void storeWords(Rows rows, List<U64> words) {
    Words own = rows.from(place());
    for (int r = 0; r < REGISTERS; r++) {
      own.set(distance(r), words.get(r));
    }
  }

  /** One barrier is enough: a thread overwrites only the slots that it alone has just read. */
  List<Residue> inLayout(int next, List<Residue> entries) {
    if (next == layout) {
      return entries;
    }
    U32 before = exchange.slot(layout), after = exchange.slot(next);
    for (int r = 0; r < REGISTERS; r++) {
      shared.set(exchange.address(before, layout, r), entries.get(r).bits());
    }
    shader.barrier();
    layout = next;
    double bound = entries.stream().mapToDouble(Residue::bound).max().orElseThrow();
    return IntStream.range(0, REGISTERS)
        .mapToObj(r -> new Residue(shared.get(exchange.address(after, next, r)), bound))
        .toList();
  }
}
