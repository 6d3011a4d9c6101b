package org.polyring.schemes.internal.base;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.stream.Stream;
import org.polyring.schemes.Range;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.rules.Contents;
import org.polyring.schemes.internal.rules.Drowning;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/** The fields that tell a stored ciphertext's range, its unseen error and its used slots. */
final class ContentsFormat {
  private ContentsFormat() {}

  static void write(Shape shape, int slotCount, ByteBuffer fields) {
    Contents contents = shape.contents();
    fields.putDouble(contents.range().low()).putDouble(contents.range().high());
    fields.putDouble(contents.imaginary()).put((byte)
        (2 * shape.unseenBits() + (contents.vouched() ? 1 : 0)));
    // The used slots are nearly always the first few, and then no bits follow.
    BitSet used = contents.slots().used();
    int first = used.nextClearBit(0);
    byte[] rest = used.get(first + 1, slotCount + 1).toByteArray();
    fields
        .put((byte) contents.slots().kind().code)
        .putInt(first)
        .putChar((char) rest.length)
        .put(rest);
  }

  /** A shape with these fields. */
  static Shape read(Shape shape, ByteBuffer fields, int slotCount) {
    var range = new Range(fields.getDouble(), fields.getDouble());
    double imaginary = fields.getDouble();
    if (!(imaginary >= 0)) {
      throw new IllegalArgumentException(
          "the bound on the imaginary parts is negative, or no number");
    }
    int flags = fields.get();
    int unseenBits =
        Checks.range("the bits of unseen error", flags >> 1, 0, Drowning.MOST_UNSEEN_BITS);
    var contents = new Contents(range, imaginary, (flags & 1) == 1, readSlots(fields, slotCount));
    return shape.withContents(contents).withUnseenBits(unseenBits);
  }

  private static Slots readSlots(ByteBuffer fields, int slotCount) {
    int code = fields.get();
    Slots.Kind kind = Stream.of(Slots.Kind.values())
        .filter(each -> each.code == code)
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("the unused slots are of an unknown kind"));
    int first = Checks.range("the first unused slot", fields.getInt(), 0, slotCount);
    byte[] rest = new byte[fields.getChar()];
    fields.get(rest);
    if (rest.length > 0 && rest[rest.length - 1] == 0) {
      throw new IllegalArgumentException("the list of used slots ends in a zero byte");
    }
    var used = new BitSet();
    used.set(0, first);
    BitSet.valueOf(rest).stream().forEach(bit -> used.set(first + 1 + bit));
    return Slots.of(used, kind, slotCount);
  }
}
