package org.polyring.gpu.spirv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Stream;

/** What follows an opcode: an id, a typed value, a {@link Type} or literal words. */
public sealed interface Operand permits Operand.Id, Operand.Value, Operand.Literal, Type {
  /** The name of something that has no type, such as a label. */
  record Id(int number) implements Operand {}

  /** The result of an instruction. */
  record Value(Id id, Type type) implements Operand {}

  /** Words that stand for themselves. */
  record Literal(List<Integer> words) implements Operand {
    /** Copies the words. */
    public Literal {
      words = List.copyOf(words);
    }
  }

  /** A number of one word, or an enumerant. */
  static Literal of(int word) {
    return new Literal(List.of(word));
  }

  /** A string, in UTF-8 and ended by a zero, which it must therefore not contain. */
  static Literal of(String text) {
    if (text.indexOf(0) >= 0) {
      throw new IllegalArgumentException("a SPIR-V string cannot contain the character U+0000");
    }
    byte[] bytes = text.getBytes(UTF_8);
    int words = bytes.length / Integer.BYTES + 1;
    ByteBuffer padded = ByteBuffer.allocate(words * Integer.BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(0, bytes);
    return new Literal(Stream.generate(padded::getInt).limit(words).toList());
  }
}
