package org.polyring.gpu.spirv;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.polyring.gpu.Needs;
import org.polyring.gpu.spirv.Operand.Value;

/** Every kind of constant, by round trips and against spirv-tools. */
class ConstantsTest {
  private static final Type U32 = new Type.Int(32, false), U64 = new Type.Int(64, false);

  /** What {@link #sample} builds, written by hand from the specification. */
  private static final String SAMPLE = """
      OpCapability Shader
      OpCapability Int64
      OpCapability Int16
      OpCapability Float64
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %1 "größe"
      OpExecutionMode %1 LocalSize 1 1 1
      OpDecorate %14 SpecId 3
      OpDecorate %15 SpecId 4
      OpDecorate %16 SpecId 5
      %2 = OpTypeInt 64 0
      %3 = OpConstant %2 18446744073709551614
      %4 = OpTypeInt 16 1
      %5 = OpConstant %4 -2
      %6 = OpTypeFloat 64
      %7 = OpConstant %6 1.5
      %8 = OpTypeBool
      %9 = OpConstantTrue %8
      %10 = OpConstantFalse %8
      %11 = OpConstantNull %2
      %12 = OpUndef %2
      %13 = OpSpecConstantOp %2 IAdd %3 %11
      %14 = OpSpecConstant %2 4294967296
      %15 = OpSpecConstantTrue %8
      %16 = OpSpecConstantFalse %8
      %17 = OpTypeVector %2 2
      %18 = OpConstantComposite %17 %3 %12
      %19 = OpSpecConstantComposite %17 %13 %14
      %20 = OpSpecConstantOp %2 CompositeExtract %19 1
      %23 = OpTypeVoid
      %24 = OpTypeFunction %23
      %1 = OpFunction %23 None %24
      %21 = OpLabel
      OpBranch %22
      %22 = OpLabel
      OpReturn
      OpFunctionEnd
      """;

  /** Each kind of constant, and references forward to a function and a label. */
  static SpirvModule sample() {
    var builder = new ModuleBuilder();
    Operand.Id main = builder.newId();
    Operand one = Operand.of(1);
    builder.add(Op.ENTRY_POINT, Operand.of(5), main, Operand.of("größe"));
    builder.add(Op.EXECUTION_MODE, main, Operand.of(17), one, one, one);
    Value big = builder.constant(U64, new BigInteger("fffffffffffffffe", 16));
    builder.constant(new Type.Int(16, true), BigInteger.valueOf(-2));
    builder.constant(new Type.FloatingPoint(64), BigInteger.valueOf(Double.doubleToLongBits(1.5)));
    builder.constant(Type.Basic.BOOL, ONE);
    builder.constant(Type.Basic.BOOL, ZERO);
    Value zero = builder.nullConstant(U64), any = builder.undefined(U64);
    Value sum = builder.specOperation(Op.I_ADD, U64, big, zero);
    Value special = builder.specConstant(3, U64, ONE.shiftLeft(32));
    builder.specConstant(4, Type.Basic.BOOL, ONE);
    builder.specConstant(5, Type.Basic.BOOL, ZERO);
    Type pair = new Type.Vector(U64, 2);
    builder.composite(pair, big, any);
    builder.specOperation(
        Op.COMPOSITE_EXTRACT, U64, builder.specComposite(pair, sum, special), one);
    Operand.Id first = builder.newId(), second = builder.newId();
    Type signature = new Type.Function(Type.Basic.VOID, List.of());
    builder.add(Op.FUNCTION, Type.Basic.VOID, main, Operand.of(0), signature);
    builder.add(Op.LABEL, first);
    builder.add(Op.BRANCH, second);
    builder.add(Op.LABEL, second);
    builder.add(Op.RETURN);
    builder.add(Op.FUNCTION_END);
    return builder.build();
  }

  @Test
  void theAssemblerMakesTheSameModule() throws IOException, InterruptedException {
    byte[] assembled = Needs.tool(
        SAMPLE.getBytes(UTF_8),
        "spirv-as --target-env spv1.3 --preserve-numeric-ids -o - -".split(" "));
    assertEquals(sample().instructions(), SpirvModule.decode(assembled).instructions());
  }

  @Test
  void theDisassemblerAndTheValidatorReadIt() throws IOException, InterruptedException {
    byte[] bytes = sample().encode();
    byte[] text = Needs.tool(bytes, "spirv-dis", "--raw-id", "--no-header", "--no-indent", "-");
    assertEquals(SAMPLE, new String(text, UTF_8));
    Needs.tool(bytes, "spirv-val", "--target-env", "vulkan1.1", "-");
  }

  @Test
  void literalsOfAnyWidthComeBack() {
    for (int seed = 0; seed < 20; seed++) {
      var random = new Random(seed);
      var builder = new ModuleBuilder();
      var expected = new LinkedHashMap<Value, BigInteger>();
      for (int i = 0; i < 20; i++) {
        int width = 1 + random.nextInt(i % 2 == 0 ? 70 : 3000);
        var type = new Type.Int(width, random.nextBoolean());
        BigInteger least = type.signed() ? ONE.shiftLeft(width - 1).negate() : ZERO;
        BigInteger most = least.add(ONE.shiftLeft(width)).subtract(ONE);
        BigInteger between = least.add(new BigInteger(width, random));
        expected.put(builder.constant(type, least), least);
        expected.put(builder.constant(type, most), most);
        expected.put(builder.specConstant(i, type, between), between);
        assertThrows(IllegalArgumentException.class, () -> builder.constant(type, most.add(ONE)));
        assertThrows(
            IllegalArgumentException.class, () -> builder.constant(type, least.subtract(ONE)));
      }
      SpirvModule decoded = SpirvModule.decode(builder.build().encode());
      assertEquals(builder.build(), decoded, "seed " + seed);
      expected.forEach(
          (id, value) -> assertEquals(value, decoded.constant(id.id().number())));
    }
  }

  @Test
  void aLiteralIsItsWordsLowestFirst() {
    var builder = new ModuleBuilder();
    builder.constant(new Type.Int(65, true), ONE.shiftLeft(64).negate().add(BigInteger.TEN));
    List<Instruction> all = builder.build().instructions();
    assertEquals(List.of(1, 2, 10, 0, -1), all.get(all.size() - 1).operands());
  }

  @Test
  void theWidestLiteralFillsAnInstruction() {
    var builder = new ModuleBuilder();
    int width = 32 * (65535 - 3);
    BigInteger top = ONE.shiftLeft(width - 1);
    Value value = builder.constant(new Type.Int(width, false), top);
    assertEquals(
        top, SpirvModule.decode(builder.build().encode()).constant(value.id().number()));
    Exception e = assertThrows(
        IllegalArgumentException.class,
        () -> builder.constant(new Type.Int(width + 1, false), ONE));
    assertTrue(e.getMessage().contains("from 1 to 2097024 bits"), e::getMessage);
  }

  @Test
  void equalConstantsAreOneAndCompositesNest() {
    var builder = new ModuleBuilder();
    Value one = builder.constant(U32, ONE);
    assertEquals(one, builder.constant(U32, ONE));
    Type array = new Type.Array(U32, 2, 0);
    Value nested = builder.composite(
        new Type.Struct(List.of(array, U32), List.of()), builder.composite(array, one, one), one);
    SpirvModule module = builder.build();
    assertThrows(
        IllegalArgumentException.class, () -> module.constant(nested.id().number()));
  }
}
