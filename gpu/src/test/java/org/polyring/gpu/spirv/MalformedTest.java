package org.polyring.gpu.spirv;

import static java.math.BigInteger.ONE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.polyring.gpu.internal.kernel.Digits;

/** A malformed or oversized module gets an error that names the fault. */
class MalformedTest {
  private static final Type U32 = new Type.Int(32, false), U64 = new Type.Int(64, false);
  private static final byte[] GOOD = ConstantsTest.sample().encode();

  @Test
  void eitherByteOrderIsRead() {
    ByteBuffer swapped = ByteBuffer.allocate(GOOD.length);
    swapped.asIntBuffer().put(ByteBuffer.wrap(GOOD).order(LITTLE_ENDIAN).asIntBuffer());
    assertEquals(ConstantsTest.sample(), SpirvModule.decode(swapped.array()));
  }

  @Test
  void badBytes() {
    refused("has 0 bytes", () -> SpirvModule.decode(new byte[0]));
    refused("has 21 bytes", () -> SpirvModule.decode(new byte[21]));
    refused("ends after", () -> SpirvModule.decode(Arrays.copyOf(GOOD, GOOD.length - 4)));
    refused("one OpMemoryModel", () -> SpirvModule.decode(Arrays.copyOf(GOOD, 20)));
    patched("magic number", 0, 1);
    patched("version", 1, 0x20000);
    patched("below the bound 5", 3, 5);
    patched("reserved", 4, 1);
    patched("claims 0 words", 5, 17);
    patched("claims 65535 words", 5, 0xffff0011);
    patched("opcode 9999", 5, 0x20000 | 9999);
    patched("belongs in CAPABILITIES", 5, 0x20000 | Op.TYPE_VOID.code);
  }

  @Test
  void tooLarge() {
    refused("past the limit of 16777216", () -> SpirvModule.decode(new byte[(16 << 20) + 4]));
    patched("the id bound is 4294967295", 3, -1);
    refused("65536 words", () -> new Instruction(Op.NAME, Collections.nCopies(65535, 0)));
    var longest = new Instruction(Op.NAME, Collections.nCopies(65534, 0));
    refused(
        "past the limit", () -> new SpirvModule(0x10300, 0, 1, Collections.nCopies(65, longest)));
  }

  @Test
  void badDeclarations() {
    built("%1 is never defined", b -> b.add(Op.NAME, b.newId(), Operand.of("x")));
    built(
        "used before it is defined",
        b -> b.add(Op.TYPE_VECTOR, b.newId(), b.newId(), Operand.of(2)));
    built("defined twice", b -> b.add(Op.TYPE_BOOL, b.constant(U32, ONE)));
    built("too few operands", b -> b.add(Op.TYPE_INT, b.newId()));
    built("too many operands", b -> b.add(Op.TYPE_BOOL, b.newId(), Operand.of(0)));
    built("string has no end", b -> b.add(Op.EXTENSION, Operand.of(-1)));
    built("U+0000", b -> b.add(Op.EXTENSION, Operand.of("a\0b")));
    built("64 bits take 2 words", b -> b.value(Op.CONSTANT, U64, Operand.of(1)));
    built("bits above its 8", b -> b.value(Op.CONSTANT, new Type.Int(8, true), Operand.of(0x80)));
    built("[OpTypeBool]", b -> b.value(Op.CONSTANT_TRUE, U32));
    built("needs 2 values", b -> b.composite(new Type.Vector(U32, 2), b.constant(U32, ONE)));
    built("but needs", b -> b.composite(new Type.Array(U32, 1, 0), b.constant(U64, ONE)));
    built("must be positive", b -> b.nullConstant(new Type.Array(U32, 0, 0)));
    built("SpecId", b -> b.add(Op.DECORATE, b.constant(U32, ONE), Operand.of(1), Operand.of(0)));
    built("part of a constant", b -> b.specOperation(Op.LOAD, U32, b.constant(U32, ONE)));
    built("outside a function", b -> b.add(Op.RETURN));
  }

  @Test
  void badCode() {
    code("has 64 bits, but needs 32", b -> {
      b.value(Op.I_ADD, U32, b.constant(U32, ONE), b.constant(U64, ONE));
    });
    code("has type", b -> b.add(Op.STORE, b.variable(new Type.Pointer(7, U32)), b.undefined(U64)));
    code("has no member 2", b -> {
      b.value(Op.COMPOSITE_EXTRACT, U32, b.undefined(new Type.Vector(U32, 2)), Operand.of(2));
    });
    code("in a block that has not ended", b -> b.add(Op.LABEL, b.newId()));
    code("after the end of a block", b -> b.add(Op.RETURN));
    code("[OpLabel]", b -> {
      b.add(Op.BRANCH, b.constant(U32, ONE));
      b.add(Op.LABEL, b.newId());
    });
  }

  @Test
  void aDamagedModuleIsRefusedOrComesBackWhole() {
    byte[] kernel = new Digits().module(4).encode();
    var random = new Random(1);
    int refusals = 0;
    for (int trial = 0; trial < 2000; trial++) {
      byte[] bytes = (trial % 4 == 0 ? kernel : GOOD).clone();
      bytes[random.nextInt(bytes.length / 2) * 2] =
          (byte) random.nextInt(trial % 3 == 0 ? 256 : 32);
      try {
        assertEquals(
            ByteBuffer.wrap(bytes), ByteBuffer.wrap(SpirvModule.decode(bytes).encode()));
      } catch (IllegalArgumentException e) {
        assertEquals(IllegalArgumentException.class, e.getClass());
        refusals++;
      }
    }
    assertTrue(refusals > 1000, refusals + " refusals");
  }

  private static void patched(String part, int word, int value) {
    byte[] bytes = ByteBuffer.wrap(GOOD.clone())
        .order(LITTLE_ENDIAN)
        .putInt(4 * word, value)
        .array();
    refused(part, () -> SpirvModule.decode(bytes));
  }

  private static void code(String part, Consumer<ModuleBuilder> body) {
    built(part, builder -> {
      Type signature = new Type.Function(Type.Basic.VOID, List.of());
      builder.value(Op.FUNCTION, Type.Basic.VOID, Operand.of(0), signature);
      Operand.Id entry = builder.newId();
      builder.add(Op.LABEL, entry);
      body.accept(builder);
      builder.add(Op.RETURN);
      builder.add(Op.FUNCTION_END);
    });
  }

  private static void built(String part, Consumer<ModuleBuilder> steps) {
    refused(part, () -> {
      var builder = new ModuleBuilder();
      steps.accept(builder);
      builder.build();
    });
  }

  private static void refused(String part, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(part), message);
  }
}
