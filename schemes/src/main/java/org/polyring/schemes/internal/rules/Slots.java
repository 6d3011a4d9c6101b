package org.polyring.schemes.internal.rules;

import java.util.BitSet;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which slots of a ciphertext are in use. Immutable.
 *
 * <p>The others hold zero, with one exception. A {@link Kind#TOTAL total} acts like a number: it takes
 * the used slots of whatever it meets. Added to a short vector it leaves itself in the unused ones,
 * which are then {@link Kind#STRAY stray}. They still count as zero, and are cleared before they are read.
 */
public final class Slots {
  /** Stored ciphertexts hold the codes, so these never change. */
  public enum Kind {
    /** The unused slots hold zero. */
    CLEAN(0),
    /** The unused slots may hold anything within the range. */
    STRAY(1),
    /** All slots hold one value. */
    TOTAL(2);

    public final int code;

    Kind(int code) {
      this.code = code;
    }
  }

  private final int count;
  private final BitSet used;
  private final Kind kind;

  private Slots(int count, BitSet used, Kind kind) {
    this.count = count;
    this.used = used;
    this.kind = kind == Kind.STRAY && used.cardinality() == count ? Kind.CLEAN : kind;
  }

  /** The first few of so many slots. */
  public static Slots first(int length, int count) {
    var used = new BitSet();
    used.set(0, length);
    return new Slots(count, used, Kind.CLEAN);
  }

  public static Slots all(int count) {
    return first(count, count);
  }

  /** Takes over the set, as a stored ciphertext gives it. */
  public static Slots of(BitSet used, Kind kind, int count) {
    boolean full = used.cardinality() == count;
    if (used.length() > count || (kind == Kind.TOTAL && !full) || (kind == Kind.STRAY && full)) {
      throw new IllegalArgumentException("the used slots do not suit " + count + " slots");
    }
    return new Slots(count, used, kind);
  }

  public Kind kind() {
    return kind;
  }

  /** A copy of the used slots. */
  public BitSet used() {
    return (BitSet) used.clone();
  }

  /** How many are used. */
  public int length() {
    return used.cardinality();
  }

  public boolean isFull() {
    return length() == count;
  }

  /** Whether a slot may hold something other than zero. */
  public boolean mayHold(int slot) {
    return kind != Kind.CLEAN || used.get(slot);
  }

  /** How many slots may hold something other than zero. */
  int support() {
    return kind == Kind.CLEAN ? length() : count;
  }

  public Slots total() {
    return new Slots(count, all(count).used, Kind.TOTAL);
  }

  /** The same slots, with zero in the others. */
  public Slots cleaned() {
    return new Slots(count, used, Kind.CLEAN);
  }

  public Slots unused() {
    BitSet others = used();
    others.flip(0, count);
    return new Slots(count, others, Kind.CLEAN);
  }

  Slots plus(Slots other) {
    if (support() == 0 || other.support() == 0) {
      return support() == 0 ? other : this;
    }
    return meet(other, kind == Kind.CLEAN && other.kind == Kind.CLEAN);
  }

  Slots times(Slots other) {
    return meet(other, kind == Kind.CLEAN || other.kind == Kind.CLEAN);
  }

  private Slots meet(Slots other, boolean clean) {
    if (kind == Kind.TOTAL && other.kind == Kind.TOTAL) {
      return this;
    }
    requireNotRead(other);
    other.requireNotRead(this);
    var both = new BitSet();
    Stream.of(this, other)
        .filter(each -> each.kind != Kind.TOTAL)
        .forEach(each -> both.or(each.used));
    return new Slots(count, both, clean ? Kind.CLEAN : Kind.STRAY);
  }

  /** Each row rotated left, and then, if there are two, perhaps swapped. */
  Slots moved(int step, boolean swaps, int row) {
    var moved = new BitSet();
    for (int start = 0; start < count; start += row) {
      int target = swaps ? (start + row) % count : start;
      copy(used.get(start + step, start + row), moved, target);
      copy(used.get(start, start + step), moved, target + row - step);
    }
    return new Slots(count, moved, kind);
  }

  private static void copy(BitSet from, BitSet to, int offset) {
    for (int i = from.nextSetBit(0); i >= 0; i = from.nextSetBit(from.nextClearBit(i))) {
      to.set(offset + i, offset + from.nextClearBit(i));
    }
  }

  /** The first few slots of each row that is in use. */
  Slots firstOfEachRow(int length, int row) {
    var first = new BitSet();
    boolean idleRow = false;
    for (int start = 0; start < count; start += row) {
      if (used.get(start, start + row).isEmpty()) {
        idleRow = true;
      } else {
        first.set(start, start + length);
      }
    }
    return new Slots(count, first, idleRow ? kind : Kind.CLEAN);
  }

  /** The slots that a matrix reads. */
  public Slots readBy(Gain matrix, int row) {
    return firstOfEachRow(matrix.extent().read(), row);
  }

  /** Whether each row is used either throughout or not at all. */
  boolean fillsItsRows(int row) {
    return used.equals(firstOfEachRow(row, row).used);
  }

  /** Whether some of the stray slots are among those that another operand uses. */
  public boolean straysInto(Slots other) {
    return kind == Kind.STRAY && other.kind != Kind.TOTAL && other.used.intersects(unused().used);
  }

  void requireNotRead(Slots other) {
    if (straysInto(other)) {
      throw new IllegalArgumentException(
          "a total that was added to a shorter vector fills its unused slots, which this step would read; use the evaluator, which clears them");
    }
  }

  /** The slots that decryption must set to zero. */
  public IntStream stray() {
    return kind == Kind.STRAY ? unused().used.stream() : IntStream.empty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slots that
        && count == that.count
        && kind == that.kind
        && used.equals(that.used);
  }

  @Override
  public int hashCode() {
    return Objects.hash(count, kind, used);
  }
}
