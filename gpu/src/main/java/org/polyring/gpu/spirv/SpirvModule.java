package org.polyring.gpu.spirv;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A valid SPIR-V module. Immutable.
 *
 * <p>Valid means: every instruction has its operands and its place; every id is defined once, and
 * before its use unless that may refer forward; blocks and functions end; literals fit their types;
 * and operands have the types that their instruction needs. Dominance, structured control flow,
 * enumerants and Vulkan's own rules are left to {@code spirv-val}.
 *
 * @param version the header's word, which is {@code 0x10300} for SPIR-V 1.3
 * @param generator the number of the tool that made the module, or 0
 * @param bound above every id, and at most 4,194,303
 */
public record SpirvModule(int version, int generator, int bound, List<Instruction> instructions) {
  private static final int MAGIC = 0x07230203;
  private static final int HEADER_WORDS = 5;
  private static final int MAX_BYTES = 16 << 20;

  /** The specification's universal limit. */
  private static final int MAX_BOUND = 0x3fffff;

  /**
   * Validates the module.
   *
   * @throws IllegalArgumentException if it is malformed, or would take more than 16 MiB
   */
  public SpirvModule {
    if ((version & ~0xff00) != 0x10000 || version > 0x10600) {
      throw new IllegalArgumentException(
          "the version word is 0x%x, but must name SPIR-V 1.0 to 1.6".formatted(version));
    }
    if (bound < 1 || bound > MAX_BOUND) {
      throw new IllegalArgumentException("the id bound is %s, but must be from 1 to %d"
          .formatted(Integer.toUnsignedString(bound), MAX_BOUND));
    }
    checkSize(byteCount(instructions));
    instructions = List.copyOf(instructions);
    Validator.check(instructions, bound);
  }

  /**
   * Decodes and validates a module in either byte order.
   *
   * @throws IllegalArgumentException if it is malformed, or larger than 16 MiB
   */
  public static SpirvModule decode(byte[] bytes) {
    checkSize(bytes.length);
    if (bytes.length % Integer.BYTES != 0 || bytes.length < HEADER_WORDS * Integer.BYTES) {
      throw new IllegalArgumentException(
          "a module is five or more words of 4 bytes, but this has %d bytes"
              .formatted(bytes.length));
    }
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    if (buffer.getInt(0) != MAGIC) {
      buffer.order(ByteOrder.LITTLE_ENDIAN);
    }
    IntBuffer words = buffer.asIntBuffer();
    if (words.get() != MAGIC) {
      throw new IllegalArgumentException(
          "this is not SPIR-V: it lacks the magic number 0x07230203");
    }
    int version = words.get(), generator = words.get(), bound = words.get();
    if (words.get() != 0) {
      throw new IllegalArgumentException("the header's fifth word is reserved, and must be 0");
    }
    var instructions = new ArrayList<Instruction>();
    while (words.hasRemaining()) {
      int first = words.get(), count = first >>> 16;
      if (count == 0 || count > words.remaining() + 1) {
        throw new IllegalArgumentException(
            "the instruction at word %d claims %d words, but must have from 1 to the %d that remain"
                .formatted(words.position() - 1, count, words.remaining() + 1));
      }
      List<Integer> operands = Stream.generate(words::get).limit(count - 1).toList();
      instructions.add(new Instruction(Op.of(first & 0xffff), operands));
    }
    return new SpirvModule(version, generator, bound, instructions);
  }

  /** The binary form, in little-endian order. */
  public byte[] encode() {
    ByteBuffer out =
        ByteBuffer.allocate((int) byteCount(instructions)).order(ByteOrder.LITTLE_ENDIAN);
    out.putInt(MAGIC).putInt(version).putInt(generator).putInt(bound).putInt(0);
    for (Instruction instruction : instructions) {
      out.putInt((instruction.operands().size() + 1) << 16 | instruction.op().code);
      instruction.operands().forEach(out::putInt);
    }
    return out.array();
  }

  /**
   * The value of a constant number or boolean, or the default of a specializable one. True is 1, and
   * a floating-point number gives its bits.
   */
  public BigInteger constant(int id) {
    Instruction constant = definition(id);
    return switch (constant.op()) {
      case CONSTANT_TRUE, SPEC_CONSTANT_TRUE -> BigInteger.ONE;
      case CONSTANT_FALSE, SPEC_CONSTANT_FALSE -> BigInteger.ZERO;
      case CONSTANT, SPEC_CONSTANT ->
        Literals.decode(constant.from(2), TypeRules.isSigned(definition(constant.word(0))));
      default ->
        throw new IllegalArgumentException(
            "%%%d is an %s, which has no literal".formatted(id, constant.op()));
    };
  }

  private Instruction definition(int id) {
    for (Instruction instruction : instructions) {
      int result = instruction.op().grammar.indexOf('r');
      if (result >= 0 && instruction.word(result) == id) {
        return instruction;
      }
    }
    throw new IllegalArgumentException("%" + id + " is never defined");
  }

  private static long byteCount(List<Instruction> instructions) {
    long words = instructions.stream().mapToLong(i -> i.operands().size() + 1).sum();
    return (HEADER_WORDS + words) * Integer.BYTES;
  }

  private static void checkSize(long bytes) {
    if (bytes > MAX_BYTES) {
      throw new IllegalArgumentException(
          "the module has %d bytes, past the limit of %d".formatted(bytes, MAX_BYTES));
    }
  }
}
