package org.polyring.gpu.spirv;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.polyring.gpu.spirv.Operand.Literal;
import org.polyring.gpu.spirv.Operand.Value;

/**
 * Builds a shader module of SPIR-V 1.3, as Vulkan 1.1 takes it.
 *
 * <p>Each instruction goes to its own section, so only the code of functions must be added in order.
 * Types, constants and the capabilities of number types are declared once. To refer forward, take a
 * {@link #newId()}, use it, and later {@link #add} the instruction that defines it.
 *
 * <p>Not thread-safe.
 */
public final class ModuleBuilder {
  private static final int VERSION = 0x10300;
  private static final int LOGICAL = 0, GLSL450 = 1;
  private static final int SHADER = 1, ARBITRARY_PRECISION_INTEGERS = 5844;
  private static final Map<Integer, Integer> INT_CAPABILITIES =
      Map.of(8, 39, 16, 22, 32, SHADER, 64, 11);
  private static final Map<Integer, Integer> FLOAT_CAPABILITIES = Map.of(16, 9, 64, 10);
  private static final int BLOCK = 2, ARRAY_STRIDE = 6, OFFSET = 35;
  private static final int FUNCTION_STORAGE = 7;

  private final Map<Section, List<Instruction>> sections = new EnumMap<>(Section.class);
  private final Map<Type, Operand.Id> types = new HashMap<>();
  private final Map<List<Object>, Value> constants = new HashMap<>();
  private final Set<Instruction> requirements = new HashSet<>();
  private int bound = 1;

  /** Where the current function's next variable goes, or -1 before its first label. */
  private int locals = -1;

  /** Starts a module with the {@code Shader} capability and the {@code GLSL450} memory model. */
  public ModuleBuilder() {
    add(Op.CAPABILITY, Operand.of(SHADER));
    add(Op.MEMORY_MODEL, Operand.of(LOGICAL), Operand.of(GLSL450));
  }

  /** An id that nothing defines yet. */
  public Operand.Id newId() {
    return new Operand.Id(bound++);
  }

  /** Adds an instruction, given all its operands in their binary order. */
  public void add(Op op, Operand... operands) {
    Instruction instruction = instruction(op, List.of(operands));
    if (op.section.compareTo(Section.EXTENSIONS) > 0 || requirements.add(instruction)) {
      section(op.section).add(instruction);
    }
    if (op == Op.FUNCTION_END) {
      locals = -1;
    } else if (op == Op.LABEL && locals < 0) {
      locals = section(Section.CODE).size();
    }
  }

  /** Adds an instruction that has a result, given the operands that follow that. */
  public Value value(Op op, Type type, Operand... operands) {
    var result = new Value(newId(), type);
    var all = new ArrayList<Operand>(List.of(type, result));
    all.addAll(List.of(operands));
    add(op, all.toArray(Operand[]::new));
    return result;
  }

  /** A new variable: of the current function if that is its storage class, and otherwise global. */
  public Value variable(Type.Pointer type) {
    Literal storage = Operand.of(type.storageClass());
    if (type.storageClass() != FUNCTION_STORAGE) {
      return value(Op.VARIABLE, type, storage);
    }
    if (locals < 0) {
      throw new IllegalStateException("a local variable needs a function with a label");
    }
    var result = new Value(newId(), type);
    section(Section.CODE).add(locals++, instruction(Op.VARIABLE, List.of(type, result, storage)));
    return result;
  }

  /** An integer of any width, a floating-point number by its bits, or a boolean as 0 or 1. */
  public Value constant(Type type, BigInteger value) {
    return type == Type.Basic.BOOL
        ? shared(isTrue(value) ? Op.CONSTANT_TRUE : Op.CONSTANT_FALSE, type)
        : shared(Op.CONSTANT, type, literal(type, value));
  }

  /** As {@link #constant}, but a pipeline may give it another value under the number specId. */
  public Value specConstant(int specId, Type type, BigInteger defaultValue) {
    Value constant = type == Type.Basic.BOOL
        ? value(isTrue(defaultValue) ? Op.SPEC_CONSTANT_TRUE : Op.SPEC_CONSTANT_FALSE, type)
        : value(Op.SPEC_CONSTANT, type, literal(type, defaultValue));
    add(Op.DECORATE, constant, Operand.of(TypeRules.SPEC_ID), Operand.of(specId));
    return constant;
  }

  /** The zero of any type. */
  public Value nullConstant(Type type) {
    return shared(Op.CONSTANT_NULL, type);
  }

  /** A value that the driver may choose. */
  public Value undefined(Type type) {
    return shared(Op.UNDEF, type);
  }

  /** A vector, array or structure of constants. */
  public Value composite(Type type, Value... parts) {
    return shared(Op.CONSTANT_COMPOSITE, type, parts);
  }

  /** A vector, array or structure of constants, some of them specializable. */
  public Value specComposite(Type type, Value... parts) {
    return shared(Op.SPEC_CONSTANT_COMPOSITE, type, parts);
  }

  /** The result of an operation on constants, which is computed on specialization. */
  public Value specOperation(Op op, Type type, Operand... operands) {
    var all = new ArrayList<Operand>(List.of(operands));
    all.add(0, Operand.of(op.code));
    return shared(Op.SPEC_CONSTANT_OP, type, all.toArray(Operand[]::new));
  }

  /**
   * The module so far.
   *
   * @throws IllegalArgumentException if it is not valid
   */
  public SpirvModule build() {
    return new SpirvModule(
        VERSION, 0, bound, sections.values().stream().flatMap(List::stream).toList());
  }

  private Value shared(Op op, Type type, Operand... operands) {
    return constants.computeIfAbsent(
        List.of(op, id(type), List.of(operands)), unused -> value(op, type, operands));
  }

  private static boolean isTrue(BigInteger value) {
    return Literals.encode(value, 1, false).get(0) == 1;
  }

  private static Literal literal(Type type, BigInteger value) {
    if (type instanceof Type.Int integer) {
      return new Literal(Literals.encode(value, integer.width(), integer.signed()));
    }
    if (type instanceof Type.FloatingPoint real) {
      return new Literal(Literals.encode(value, real.width(), false));
    }
    throw new IllegalArgumentException(type + " has no literals; use composite or nullConstant");
  }

  private List<Instruction> section(Section section) {
    return sections.computeIfAbsent(section, unused -> new ArrayList<>());
  }

  private Instruction instruction(Op op, List<Operand> operands) {
    var words = new ArrayList<Integer>();
    for (Operand operand : operands) {
      if (operand instanceof Literal literal) {
        words.addAll(literal.words());
      } else if (operand instanceof Value value) {
        words.add(value.id().number());
      } else {
        words.add((operand instanceof Type type ? id(type) : (Operand.Id) operand).number());
      }
    }
    return new Instruction(op, words);
  }

  private Operand.Id id(Type type) {
    Operand.Id id = types.get(type);
    if (id == null) {
      id = newId();
      declare(id, type);
      types.put(type, id);
    }
    return id;
  }

  private void declare(Operand.Id id, Type type) {
    if (type instanceof Type.Int integer) {
      int capability = INT_CAPABILITIES.getOrDefault(integer.width(), ARBITRARY_PRECISION_INTEGERS);
      add(Op.CAPABILITY, Operand.of(capability));
      if (capability == ARBITRARY_PRECISION_INTEGERS) {
        add(Op.EXTENSION, Operand.of("SPV_INTEL_arbitrary_precision_integers"));
      }
      add(Op.TYPE_INT, id, Operand.of(integer.width()), Operand.of(integer.signed() ? 1 : 0));
    } else if (type instanceof Type.FloatingPoint real) {
      add(Op.CAPABILITY, Operand.of(FLOAT_CAPABILITIES.getOrDefault(real.width(), SHADER)));
      add(Op.TYPE_FLOAT, id, Operand.of(real.width()));
    } else if (type instanceof Type.Vector vector) {
      add(Op.TYPE_VECTOR, id, vector.element(), Operand.of(vector.length()));
    } else if (type instanceof Type.Array array) {
      Value length = constant(new Type.Int(32, false), BigInteger.valueOf(array.length()));
      add(Op.TYPE_ARRAY, id, array.element(), length);
      decorateStride(id, array.stride());
    } else if (type instanceof Type.RuntimeArray array) {
      add(Op.TYPE_RUNTIME_ARRAY, id, array.element());
      decorateStride(id, array.stride());
    } else if (type instanceof Type.Struct struct) {
      declareList(Op.TYPE_STRUCT, List.of(id), struct.members());
      decorateBlock(id, struct.offsets());
    } else if (type instanceof Type.Pointer pointer) {
      add(Op.TYPE_POINTER, id, Operand.of(pointer.storageClass()), pointer.target());
    } else if (type instanceof Type.Function function) {
      declareList(Op.TYPE_FUNCTION, List.of(id, function.result()), function.parameters());
    } else {
      add(type == Type.Basic.BOOL ? Op.TYPE_BOOL : Op.TYPE_VOID, id);
    }
  }

  private void declareList(Op op, List<Operand> first, List<Type> rest) {
    add(op, Stream.concat(first.stream(), rest.stream()).toArray(Operand[]::new));
  }

  private void decorateStride(Operand.Id array, int stride) {
    if (stride != 0) {
      add(Op.DECORATE, array, Operand.of(ARRAY_STRIDE), Operand.of(stride));
    }
  }

  private void decorateBlock(Operand.Id struct, List<Integer> offsets) {
    if (!offsets.isEmpty()) {
      add(Op.DECORATE, struct, Operand.of(BLOCK));
    }
    for (int i = 0; i < offsets.size(); i++) {
      add(
          Op.MEMBER_DECORATE,
          struct,
          Operand.of(i),
          Operand.of(OFFSET),
          Operand.of(offsets.get(i)));
    }
  }
}
