package org.polyring.gpu.spirv;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What each instruction asks of its operands, given every definition of a well laid out module. */
final class TypeRules {
  static final int SPEC_ID = 1;

  private final Map<Integer, Instruction> definitions;

  TypeRules(Map<Integer, Instruction> definitions) {
    this.definitions = definitions;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  static void require(boolean holds, String format, Object... arguments) {
    if (!holds) {
      throw new IllegalArgumentException(String.format(format, arguments));
    }
  }

  static boolean isSigned(Instruction type) {
    return type.op() == Op.TYPE_INT && type.word(2) == 1;
  }

  void check(Instruction instruction) {
    String roles = instruction.roles();
    for (int i = roles.indexOf('f'); i >= 0; i = roles.indexOf('f', i + 1)) {
      int id = instruction.word(i);
      require(definitions.containsKey(id), "%%%d is never defined", id);
    }
    if (instruction.op().isConstant()) {
      for (int i = roles.indexOf('i'); i >= 0; i = roles.indexOf('i', i + 1)) {
        int id = instruction.word(i);
        require(definition(id).op().isConstant(), "%%%d must be a constant", id);
      }
    }
    if (instruction.hasType()) {
      checkValue(instruction.unwrapped(), type(instruction.word(0)));
    } else if (instruction.op().isType()) {
      checkType(instruction);
    } else {
      checkStatement(instruction);
    }
  }

  private void checkType(Instruction type) {
    switch (type.op()) {
      case TYPE_INT -> {
        Literals.wordCount(type.word(1));
        require(type.word(2) >>> 1 == 0, "its signedness must be 0 or 1");
      }
      case TYPE_FLOAT ->
        require(List.of(16, 32, 64).contains(type.word(1)), "its width must be 16, 32 or 64");
      case TYPE_VECTOR -> {
        expect(type.word(1), Op.TYPE_BOOL, Op.TYPE_INT, Op.TYPE_FLOAT);
        require(type.word(2) >= 2 && type.word(2) <= 4, "its length must be from 2 to 4");
      }
      case TYPE_ARRAY -> {
        type(type.word(1));
        expect(type.word(2), Op.CONSTANT, Op.SPEC_CONSTANT, Op.SPEC_CONSTANT_OP);
        expect(typeOf(type.word(2)), Op.TYPE_INT);
        require(length(type) != 0, "its length must be positive");
      }
      case TYPE_POINTER -> type(type.word(2));
      default -> type.from(1).forEach(this::type);
    }
  }

  private void checkStatement(Instruction statement) {
    switch (statement.op()) {
      case ENTRY_POINT -> expect(statement.word(1), Op.FUNCTION);
      case DECORATE ->
        require(
            statement.word(1) != SPEC_ID || definition(statement.word(0)).op().isSpecializable(),
            "only a specializable number or boolean can have a SpecId");
      case STORE -> expectType(statement.word(1), pointee(typeOf(statement.word(0))));
      case BRANCH, SELECTION_MERGE -> expectLabels(statement, 0, 1);
      case LOOP_MERGE -> expectLabels(statement, 0, 2);
      case BRANCH_CONDITIONAL -> {
        expect(typeOf(statement.word(0)), Op.TYPE_BOOL);
        expectLabels(statement, 1, 3);
      }
      default -> {}
    }
  }

  private void checkValue(Instruction value, Instruction type) {
    int result = value.word(0);
    switch (value.op()) {
      case CONSTANT, SPEC_CONSTANT -> checkLiteral(value.from(2), result);
      case CONSTANT_TRUE, CONSTANT_FALSE, SPEC_CONSTANT_TRUE, SPEC_CONSTANT_FALSE ->
        expect(result, Op.TYPE_BOOL);
      case CONSTANT_NULL, UNDEF ->
        require(
            type.op() != Op.TYPE_VOID && type.op() != Op.TYPE_FUNCTION, "its type has no values");
      case CONSTANT_COMPOSITE, SPEC_CONSTANT_COMPOSITE -> checkComposite(value.from(2), type);
      case VARIABLE ->
        require(
            expect(result, Op.TYPE_POINTER).word(1) == value.word(2),
            "its storage class differs from its type's");
      case FUNCTION ->
        expectSame(result, expect(value.word(3), Op.TYPE_FUNCTION).word(1));
      case FUNCTION_CALL -> {
        Instruction callee = expect(value.word(2), Op.FUNCTION);
        expectSame(result, callee.word(0));
        expectTypes(value.from(3), expect(callee.word(3), Op.TYPE_FUNCTION).from(2));
      }
      case LOAD -> expectSame(result, pointee(typeOf(value.word(2))));
      case ACCESS_CHAIN -> {
        int reached = pointee(typeOf(value.word(2)));
        for (int index : value.from(3)) {
          expect(typeOf(index), Op.TYPE_INT);
          boolean named = type(reached).op() == Op.TYPE_STRUCT;
          reached = member(reached, named ? expect(index, Op.CONSTANT).word(2) : 0);
        }
        expectSame(pointee(result), reached);
      }
      case COMPOSITE_EXTRACT ->
        expectSame(result, value.from(3).stream().reduce(typeOf(value.word(2)), this::member));
      case I_ADD,
          I_SUB,
          I_MUL,
          U_DIV,
          U_MOD,
          BITWISE_OR,
          BITWISE_XOR,
          BITWISE_AND,
          NOT,
          BIT_REVERSE -> value.from(2).forEach(operand -> expectWidth(operand, result));
      case SHIFT_LEFT_LOGICAL, SHIFT_RIGHT_LOGICAL, SHIFT_RIGHT_ARITHMETIC -> {
        expectWidth(value.word(2), result);
        width(typeOf(value.word(3)));
      }
      case U_CONVERT, S_CONVERT ->
        require(width(result) != width(typeOf(value.word(2))), "it must change the width");
      case I_ADD_CARRY, U_MUL_EXTENDED ->
        expectTypes(value.from(2), expect(result, Op.TYPE_STRUCT).from(1));
      case I_EQUAL, I_NOT_EQUAL, U_LESS_THAN, S_LESS_THAN, U_LESS_THAN_EQUAL -> {
        expect(scalar(result), Op.TYPE_BOOL);
        expectWidth(value.word(3), typeOf(value.word(2)));
      }
      case EXT_INST -> expect(value.word(2), Op.EXT_INST_IMPORT);
      case F_NEGATE, F_ADD, F_SUB, F_MUL -> {
        expect(scalar(result), Op.TYPE_FLOAT);
        value.from(2).forEach(operand -> expectType(operand, result));
      }
      case CONVERT_F_TO_S -> {
        width(result);
        expect(scalar(typeOf(value.word(2))), Op.TYPE_FLOAT);
      }
      case F_ORD_LESS_THAN -> {
        expect(scalar(result), Op.TYPE_BOOL);
        expect(scalar(typeOf(value.word(2))), Op.TYPE_FLOAT);
        expectType(value.word(3), typeOf(value.word(2)));
      }
      case LOGICAL_OR, LOGICAL_AND, LOGICAL_NOT -> {
        expect(scalar(result), Op.TYPE_BOOL);
        value.from(2).forEach(operand -> expectType(operand, result));
      }
      case SELECT -> {
        expect(scalar(typeOf(value.word(2))), Op.TYPE_BOOL);
        expectTypes(value.from(3), List.of(result, result));
      }
      case PHI -> {
        require(value.operands().size() % 2 == 0, "each value needs a label");
        for (int i = 2; i < value.operands().size(); i += 2) {
          expectType(value.word(i), result);
          expect(value.word(i + 1), Op.LABEL);
        }
      }
      default -> {}
    }
  }

  private void checkLiteral(List<Integer> words, int typeId) {
    Instruction type = expect(typeId, Op.TYPE_INT, Op.TYPE_FLOAT);
    int width = type.word(1), count = Literals.wordCount(width);
    require(
        words.size() == count, "%d bits take %d words, but it has %d", width, count, words.size());
    require(
        Literals.fits(Literals.decode(words, isSigned(type)), width, isSigned(type)),
        "the bits above its %d must be zero, or repeat the sign of a signed integer",
        width);
  }

  private void checkComposite(List<Integer> parts, Instruction type) {
    expect(type.word(0), Op.TYPE_STRUCT, Op.TYPE_VECTOR, Op.TYPE_ARRAY);
    if (type.op() == Op.TYPE_STRUCT) {
      expectTypes(parts, type.from(1));
    } else {
      int length = length(type);
      expectTypes(parts, Collections.nCopies(length < 0 ? parts.size() : length, type.word(1)));
    }
  }

  /** The length of a vector or array, or -1 if it is not known before specialization or the run. */
  private int length(Instruction type) {
    if (type.op() == Op.TYPE_VECTOR) {
      return type.word(2);
    }
    if (type.op() != Op.TYPE_ARRAY || definition(type.word(2)).op() != Op.CONSTANT) {
      return -1;
    }
    return Literals.decode(definition(type.word(2)).from(2), isSigned(type(typeOf(type.word(2)))))
        .max(BigInteger.ZERO)
        .min(BigInteger.valueOf(Integer.MAX_VALUE))
        .intValue();
  }

  private int member(int composite, int index) {
    Instruction type =
        expect(composite, Op.TYPE_STRUCT, Op.TYPE_VECTOR, Op.TYPE_ARRAY, Op.TYPE_RUNTIME_ARRAY);
    boolean struct = type.op() == Op.TYPE_STRUCT;
    int length = struct ? type.operands().size() - 1 : length(type);
    require(
        index >= 0 && (length < 0 || index < length), "%%%d has no member %d", composite, index);
    return type.word(struct ? 1 + index : 1);
  }

  private int pointee(int pointer) {
    return expect(pointer, Op.TYPE_POINTER).word(2);
  }

  private int scalar(int type) {
    return type(type).op() == Op.TYPE_VECTOR ? type(type).word(1) : type;
  }

  private int width(int integers) {
    return expect(scalar(integers), Op.TYPE_INT).word(1);
  }

  private void expectWidth(int value, int type) {
    int actual = width(typeOf(value));
    require(actual == width(type), "%%%d has %d bits, but needs %d", value, actual, width(type));
  }

  private void expectTypes(List<Integer> values, List<Integer> types) {
    require(
        values.size() == types.size(),
        "it needs %d values, but has %d",
        types.size(),
        values.size());
    for (int i = 0; i < values.size(); i++) {
      expectType(values.get(i), types.get(i));
    }
  }

  private void expectType(int value, int type) {
    require(
        typeOf(value) == type, "%%%d has type %%%d, but needs %%%d", value, typeOf(value), type);
  }

  private static void expectSame(int actual, int needed) {
    require(actual == needed, "its type is %%%d, but must be %%%d", actual, needed);
  }

  private void expectLabels(Instruction instruction, int from, int to) {
    instruction.operands().subList(from, to).forEach(id -> expect(id, Op.LABEL));
  }

  private Instruction expect(int id, Op... allowed) {
    Instruction found = definition(id);
    List<Op> ops = List.of(allowed);
    require(ops.contains(found.op()), "%%%d is an %s, but must be one of %s", id, found.op(), ops);
    return found;
  }

  private Instruction type(int id) {
    require(definition(id).op().isType(), "%%%d is not a type", id);
    return definition(id);
  }

  private int typeOf(int value) {
    require(definition(value).hasType(), "%%%d is not a value", value);
    return definition(value).word(0);
  }

  private Instruction definition(int id) {
    return Objects.requireNonNull(definitions.get(id));
  }
}
