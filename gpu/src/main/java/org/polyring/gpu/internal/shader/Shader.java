package org.polyring.gpu.internal.shader;

import java.math.BigInteger;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.gpu.internal.shader.Unsigned.Condition;
import org.polyring.gpu.spirv.ModuleBuilder;
import org.polyring.gpu.spirv.Op;
import org.polyring.gpu.spirv.Operand;
import org.polyring.gpu.spirv.Operand.Value;
import org.polyring.gpu.spirv.SpirvModule;
import org.polyring.gpu.spirv.Type;

/** A compute shader while it is written: its constants, memory and control flow. */
public final class Shader {
  private static final int INPUT = 1, WORKGROUP = 4, FUNCTION = 7;
  private static final int BUILT_IN = 11, WORKGROUP_ID = 26, LOCAL_INVOCATION_ID = 27;
  private static final int GL_COMPUTE = 5, LOCAL_SIZE = 17;
  private static final int WORKGROUP_SCOPE = 2, ACQUIRE_RELEASE = 0x8, WORKGROUP_MEMORY = 0x100;
  private static final Operand NO_CONTROL = Operand.of(0);
  private static final Type COORDINATES = new Type.Vector(U32.TYPE, 3);

  final ModuleBuilder module = new ModuleBuilder();
  private final int logDegree;
  private final Arguments arguments;
  private final Value group = builtIn(WORKGROUP_ID);
  private final Value thread = builtIn(LOCAL_INVOCATION_ID);
  private Operand.@Nullable Id library;

  private Shader(int logDegree) {
    this.logDegree = logDegree;
    this.arguments = new Arguments(this);
  }

  /** The module whose entry point, "main", does what the body writes, in workgroups of so many threads. */
  public static SpirvModule write(int logDegree, int threads, Consumer<Shader> body) {
    var shader = new Shader(logDegree);
    ModuleBuilder module = shader.module;
    Type signature = new Type.Function(Type.Basic.VOID, List.of());
    Value main = module.value(Op.FUNCTION, Type.Basic.VOID, NO_CONTROL, signature);
    module.add(Op.LABEL, module.newId());
    body.accept(shader);
    module.add(Op.RETURN);
    module.add(Op.FUNCTION_END);
    Operand name = Operand.of("main"), one = Operand.of(1);
    module.add(Op.ENTRY_POINT, Operand.of(GL_COMPUTE), main, name, shader.group, shader.thread);
    module.add(Op.EXECUTION_MODE, main, Operand.of(LOCAL_SIZE), Operand.of(threads), one, one);
    return module.build();
  }

  public Arguments arguments() {
    return arguments;
  }

  public U32 u32(int value) {
    return new U32(this, constant(U32.TYPE, value));
  }

  public U64 u64(long value) {
    return new U64(this, constant(U64.TYPE, value));
  }

  public F64 f64(double value) {
    var bits = new BigInteger(Long.toUnsignedString(Double.doubleToRawLongBits(value)));
    return new F64(this, module.constant(F64.TYPE, bits));
  }

  /** log2 N. A shader is written for one degree. */
  public int logDegree() {
    return logDegree;
  }

  public int degree() {
    return 1 << logDegree;
  }

  /** This thread's number in its workgroup. */
  public U32 thread() {
    return coordinate(thread, 0);
  }

  /** The workgroup's number along an axis of the dispatch. */
  public U32 group(int axis) {
    return coordinate(group, axis);
  }

  /** Declares memory that the workgroup shares. */
  public Words sharedWords(int count) {
    return words(WORKGROUP, count);
  }

  /** Declares memory of one thread. If every index is known, it becomes registers. */
  public Words privateWords(int count) {
    return words(FUNCTION, count);
  }

  /** Waits until the whole workgroup has come here, and its shared writes can be seen. */
  public void barrier() {
    Value scope = u32(WORKGROUP_SCOPE).value;
    module.add(Op.CONTROL_BARRIER, scope, scope, u32(ACQUIRE_RELEASE | WORKGROUP_MEMORY).value);
  }

  public void when(Condition condition, Runnable then) {
    when(condition, then, () -> {});
  }

  public void when(Condition condition, Runnable then, Runnable otherwise) {
    Operand.Id yes = module.newId(), no = module.newId(), end = module.newId();
    module.add(Op.SELECTION_MERGE, end, NO_CONTROL);
    module.add(Op.BRANCH_CONDITIONAL, condition.value(), yes, no);
    block(yes, then, end);
    block(no, otherwise, end);
    module.add(Op.LABEL, end);
  }

  /** The same, never unrolled. */
  public void loop(U32 count, Consumer<U32> body) {
    Operand.Id entry = module.newId(), header = module.newId(), turn = module.newId();
    Operand.Id latch = module.newId(), end = module.newId(), next = module.newId();
    module.add(Op.BRANCH, entry);
    block(entry, () -> {}, header);
    module.add(Op.LABEL, header);
    var index = new U32(this, module.value(Op.PHI, U32.TYPE, u32(0).value, entry, next, latch));
    Condition more = index.isBelow(count);
    module.add(Op.LOOP_MERGE, end, latch, NO_CONTROL);
    module.add(Op.BRANCH_CONDITIONAL, more.value(), turn, end);
    block(turn, () -> body.accept(index), latch);
    block(latch, () -> module.add(Op.I_ADD, U32.TYPE, next, index.value, u32(1).value), header);
    module.add(Op.LABEL, end);
  }

  private void block(Operand.Id label, Runnable body, Operand.Id successor) {
    module.add(Op.LABEL, label);
    body.run();
    module.add(Op.BRANCH, successor);
  }

  /** The instructions of GLSL.std.450. */
  Operand.Id library() {
    if (library == null) {
      library = module.newId();
      module.add(Op.EXT_INST_IMPORT, library, Operand.of("GLSL.std.450"));
    }
    return library;
  }

  Value constant(Type type, long value) {
    return module.constant(type, BigInteger.valueOf(value));
  }

  U64.Pair split(Value pair) {
    return new U64.Pair(
        new U64(this, module.value(Op.COMPOSITE_EXTRACT, U64.TYPE, pair, Operand.of(0))),
        new U64(this, module.value(Op.COMPOSITE_EXTRACT, U64.TYPE, pair, Operand.of(1))));
  }

  private Words words(int storage, int count) {
    Value array = module.variable(new Type.Pointer(storage, new Type.Array(U64.TYPE, count, 0)));
    Type pointer = new Type.Pointer(storage, U64.TYPE);
    return new Words(this, index -> module.value(Op.ACCESS_CHAIN, pointer, array, index.value));
  }

  private Value builtIn(int which) {
    Value variable = module.variable(new Type.Pointer(INPUT, COORDINATES));
    module.add(Op.DECORATE, variable, Operand.of(BUILT_IN), Operand.of(which));
    return variable;
  }

  private U32 coordinate(Value builtIn, int axis) {
    Value all = module.value(Op.LOAD, COORDINATES, builtIn);
    return new U32(this, module.value(Op.COMPOSITE_EXTRACT, U32.TYPE, all, Operand.of(axis)));
  }
}
