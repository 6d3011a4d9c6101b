package org.polyring.gpu.spirv;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The instructions that this package knows: all constants, and what the kernels need. */
public enum Op {
  CAPABILITY(17, "n", Section.CAPABILITIES),
  EXTENSION(10, "s", Section.EXTENSIONS),
  EXT_INST_IMPORT(11, "rs", Section.IMPORTS),
  MEMORY_MODEL(14, "nn", Section.MEMORY_MODELS),
  ENTRY_POINT(15, "nfsF", Section.ENTRY_POINTS),
  EXECUTION_MODE(16, "fnN", Section.EXECUTION_MODES),
  NAME(5, "fs", Section.NAMES),
  MEMBER_NAME(6, "fns", Section.NAMES),
  DECORATE(71, "fnN", Section.ANNOTATIONS),
  MEMBER_DECORATE(72, "fnnN", Section.ANNOTATIONS),

  TYPE_VOID(19, "r", Section.GLOBALS),
  TYPE_BOOL(20, "r", Section.GLOBALS),
  TYPE_INT(21, "rnn", Section.GLOBALS),
  TYPE_FLOAT(22, "rn", Section.GLOBALS),
  TYPE_VECTOR(23, "rin", Section.GLOBALS),
  TYPE_ARRAY(28, "rii", Section.GLOBALS),
  TYPE_RUNTIME_ARRAY(29, "ri", Section.GLOBALS),
  TYPE_STRUCT(30, "rI", Section.GLOBALS),
  TYPE_POINTER(32, "rni", Section.GLOBALS),
  TYPE_FUNCTION(33, "riI", Section.GLOBALS),

  UNDEF(1, "tr", Section.GLOBALS),
  CONSTANT_TRUE(41, "tr", Section.GLOBALS),
  CONSTANT_FALSE(42, "tr", Section.GLOBALS),
  CONSTANT(43, "trnN", Section.GLOBALS),
  CONSTANT_COMPOSITE(44, "trI", Section.GLOBALS),
  CONSTANT_NULL(46, "tr", Section.GLOBALS),
  SPEC_CONSTANT_TRUE(48, "tr", Section.GLOBALS),
  SPEC_CONSTANT_FALSE(49, "tr", Section.GLOBALS),
  SPEC_CONSTANT(50, "trnN", Section.GLOBALS),
  SPEC_CONSTANT_COMPOSITE(51, "trI", Section.GLOBALS),
  SPEC_CONSTANT_OP(52, "trn", Section.GLOBALS),
  VARIABLE(59, "trnI", Section.GLOBALS),

  FUNCTION(54, "trni"),
  FUNCTION_PARAMETER(55, "tr"),
  FUNCTION_END(56, ""),
  FUNCTION_CALL(57, "trfI"),
  LOAD(61, "triN"),
  STORE(62, "iiN"),
  ACCESS_CHAIN(65, "triI"),

  EXT_INST(12, "trinI"),
  CONVERT_F_TO_S(110, "tri"),
  F_NEGATE(127, "tri"),
  F_ADD(129, "trii"),
  F_SUB(131, "trii"),
  F_MUL(133, "trii"),
  F_ORD_LESS_THAN(184, "trii"),

  COMPOSITE_CONSTRUCT(80, "trI"),
  COMPOSITE_EXTRACT(81, "triN"),
  U_CONVERT(113, "tri"),
  S_CONVERT(114, "tri"),
  BITCAST(124, "tri"),

  I_ADD(128, "trii"),
  I_SUB(130, "trii"),
  I_MUL(132, "trii"),
  U_DIV(134, "trii"),
  U_MOD(137, "trii"),
  I_ADD_CARRY(149, "trii"),
  U_MUL_EXTENDED(151, "trii"),
  SHIFT_RIGHT_LOGICAL(194, "trii"),
  SHIFT_RIGHT_ARITHMETIC(195, "trii"),
  SHIFT_LEFT_LOGICAL(196, "trii"),
  BITWISE_OR(197, "trii"),
  BITWISE_XOR(198, "trii"),
  BITWISE_AND(199, "trii"),
  NOT(200, "tri"),
  BIT_REVERSE(204, "tri"),

  LOGICAL_OR(166, "trii"),
  LOGICAL_AND(167, "trii"),
  LOGICAL_NOT(168, "tri"),
  SELECT(169, "triii"),
  I_EQUAL(170, "trii"),
  I_NOT_EQUAL(171, "trii"),
  U_LESS_THAN(176, "trii"),
  S_LESS_THAN(177, "trii"),
  U_LESS_THAN_EQUAL(178, "trii"),

  CONTROL_BARRIER(224, "iii"),
  PHI(245, "trffF"),
  LOOP_MERGE(246, "ffnN"),
  SELECTION_MERGE(247, "fn"),
  LABEL(248, "r"),
  BRANCH(249, "f"),
  BRANCH_CONDITIONAL(250, "iffN"),
  RETURN(253, ""),
  RETURN_VALUE(254, "i"),
  UNREACHABLE(255, "");

  private static final Map<Integer, Op> BY_CODE =
      Stream.of(values()).collect(toUnmodifiableMap(op -> op.code, op -> op));

  final int code;

  /**
   * A letter for each operand: result type (t), result (r), id defined earlier (i), id that may be
   * defined later (f), literal word (n) or string (s). A capital stands for any number of them.
   */
  final String grammar;

  final Section section;

  Op(int code, String grammar) {
    this(code, grammar, Section.CODE);
  }

  Op(int code, String grammar, Section section) {
    this.code = code;
    this.grammar = grammar;
    this.section = section;
  }

  static Op of(int code) {
    Op op = BY_CODE.get(code);
    if (op == null) {
      throw new IllegalArgumentException(
          "opcode " + code + " is not among the instructions that Op lists");
    }
    return op;
  }

  boolean isType() {
    return compareTo(TYPE_VOID) >= 0 && compareTo(TYPE_FUNCTION) <= 0;
  }

  /** Undefined values count, since they may be part of a composite. */
  boolean isConstant() {
    return compareTo(UNDEF) >= 0 && compareTo(SPEC_CONSTANT_OP) <= 0;
  }

  boolean isSpecializable() {
    return this == SPEC_CONSTANT || this == SPEC_CONSTANT_TRUE || this == SPEC_CONSTANT_FALSE;
  }

  boolean endsBlock() {
    return compareTo(BRANCH) >= 0 && compareTo(UNREACHABLE) <= 0;
  }

  /** The name in the specification, such as {@code OpIAdd}. */
  @Override
  public String toString() {
    return Stream.of(name().split("_"))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(joining("", "Op", ""));
  }
}
