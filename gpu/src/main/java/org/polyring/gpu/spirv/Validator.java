package org.polyring.gpu.spirv;

import static org.polyring.gpu.spirv.TypeRules.require;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Checks a module's layout and ids, and then has {@link TypeRules} check each instruction. */
final class Validator {
  /** Where the last instruction has left us. */
  private enum Place {
    OUTSIDE("outside a function"),
    PARAMETERS("before a function's first label"),
    BLOCK("in a block that has not ended"),
    BETWEEN("after the end of a block");

    final String text;

    Place(String text) {
      this.text = text;
    }
  }

  private final Map<Integer, Instruction> definitions = new HashMap<>();
  private final int bound;
  private Section section = Section.CAPABILITIES;
  private Place place = Place.OUTSIDE;

  private Validator(int bound) {
    this.bound = bound;
  }

  static void check(List<Instruction> module, int bound) {
    var validator = new Validator(bound);
    forEach(module, instruction -> {
      validator.checkIds(instruction);
      validator.checkPlace(instruction.op());
    });
    require(validator.place == Place.OUTSIDE, "the module ends %s", validator.place.text);
    long models = module.stream().filter(i -> i.op() == Op.MEMORY_MODEL).count();
    require(models == 1, "a module needs one OpMemoryModel, but this has %d", models);
    forEach(module, new TypeRules(validator.definitions)::check);
  }

  private static void forEach(List<Instruction> module, Consumer<Instruction> check) {
    for (int i = 0; i < module.size(); i++) {
      try {
        check.accept(module.get(i));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "instruction %d, %s: %s".formatted(i, module.get(i).op(), e.getMessage()), e);
      }
    }
  }

  private void checkIds(Instruction instruction) {
    String roles = instruction.roles();
    for (int i = 0; i < roles.length(); i++) {
      char role = roles.charAt(i);
      int id = instruction.word(i);
      if (role != 'n' && role != 's') {
        require(id > 0 && id < bound, "%%%d must be positive and below the bound %d", id, bound);
      }
      if (role == 't' || role == 'i') {
        require(definitions.containsKey(id), "%%%d is used before it is defined", id);
      }
    }
    int result = roles.indexOf('r');
    if (result >= 0) {
      int id = instruction.word(result);
      require(definitions.put(id, instruction) == null, "%%%d is defined twice", id);
    }
  }

  private void checkPlace(Op op) {
    boolean local = place != Place.OUTSIDE && (op == Op.VARIABLE || op == Op.UNDEF);
    Section own = local ? Section.CODE : op.section;
    require(own.compareTo(section) >= 0, "it belongs in %s, which comes before %s", own, section);
    section = own;
    if (own != Section.CODE) {
      return;
    }
    boolean allowed =
        switch (op) {
          case FUNCTION -> place == Place.OUTSIDE;
          case FUNCTION_PARAMETER -> place == Place.PARAMETERS;
          case LABEL, FUNCTION_END -> place == Place.PARAMETERS || place == Place.BETWEEN;
          default -> place == Place.BLOCK;
        };
    require(allowed, "it cannot stand %s", place.text);
    place = switch (op) {
      case FUNCTION, FUNCTION_PARAMETER -> Place.PARAMETERS;
      case FUNCTION_END -> Place.OUTSIDE;
      default -> op.endsBlock() ? Place.BETWEEN : Place.BLOCK;
    };
  }
}
