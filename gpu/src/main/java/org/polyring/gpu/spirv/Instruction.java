package org.polyring.gpu.spirv;

import java.util.ArrayList;
import java.util.List;

/**
 * One instruction.
 *
 * @param operands the words after the first, with the result's type and id if there are any
 */
public record Instruction(Op op, List<Integer> operands) {
  /** The word count shares the first word with the opcode. */
  static final int MAX_WORDS = 0xffff;

  /** Copies the operands, of which there may be 65,534. */
  public Instruction {
    if (operands.size() >= MAX_WORDS) {
      throw new IllegalArgumentException("%s would have %d words, past the limit of %d"
          .formatted(op, operands.size() + 1, MAX_WORDS));
    }
    operands = List.copyOf(operands);
  }

  int word(int index) {
    return operands.get(index);
  }

  List<Integer> from(int index) {
    return operands.subList(index, operands.size());
  }

  boolean hasType() {
    return op.grammar.startsWith("t");
  }

  /** The operation that an {@code OpSpecConstantOp} stands for, or else this instruction. */
  Instruction unwrapped() {
    if (op != Op.SPEC_CONSTANT_OP) {
      return this;
    }
    var words = new ArrayList<>(operands);
    return new Instruction(Op.of(words.remove(2)), words);
  }

  /** The letter of {@link Op#grammar} for each word. Refuses too few words, or too many. */
  String roles() {
    if (op == Op.SPEC_CONSTANT_OP && operands.size() > 2) {
      Op inner = Op.of(word(2));
      if (inner.compareTo(Op.COMPOSITE_EXTRACT) < 0 || inner.compareTo(Op.CONTROL_BARRIER) >= 0) {
        throw new IllegalArgumentException(inner + " cannot be part of a constant");
      }
      return "trn" + unwrapped().roles().substring(2);
    }
    var roles = new StringBuilder();
    for (int i = 0; i < op.grammar.length(); i++) {
      char role = op.grammar.charAt(i);
      if (Character.isUpperCase(role)) {
        String each = String.valueOf(Character.toLowerCase(role));
        roles.append(each.repeat(operands.size() - roles.length()));
        continue;
      }
      do {
        if (roles.length() == operands.size()) {
          throw new IllegalArgumentException(
              role == 's' ? "its string has no end" : "it has too few operands");
        }
        roles.append(role);
      } while (role == 's' && word(roles.length() - 1) >>> 24 != 0);
    }
    if (roles.length() < operands.size()) {
      throw new IllegalArgumentException("it has too many operands");
    }
    return roles.toString();
  }
}
