package org.polyring.circuits.internal.plan;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Plan.Place;
import org.polyring.circuits.internal.program.Program;
import org.polyring.circuits.internal.program.Program.Line;

/**
 * Places a program on so many levels. A register is bootstrapped when a line finds it too low, and each line
 * then runs as low as it can, where it is quickest.
 */
final class Levels {
  private final List<Line> lines;
  private final int depth;
  private final boolean[] bootstraps;

  /** The levels that each register can have left. */
  private final int[] left;

  private Levels(Program program, int depth) {
    this.lines = program.lines();
    this.depth = depth;
    bootstraps = new boolean[lines.size()];
    left = new int[lines.size()];
  }

  /** The places under parameters of a depth, which is no less than that of the {@link #deepestLine}. */
  static List<Place> of(Program program, int depth) {
    var levels = new Levels(program, depth);
    levels.addBootstraps();
    levels.dropNeedless();
    return levels.lowest();
  }

  /** The depth at which nothing needs a bootstrap. */
  static int depth(Program program) {
    return new Levels(program, 0).lowest().stream().mapToInt(Place::level).max().orElseThrow();
  }

  static int deepestLine(Program program) {
    return program.lines().stream().mapToInt(Levels::need).max().orElseThrow();
  }

  /** The name of the step whose lines take the most levels together. */
  static String deepestStep(Program program) {
    int[] levels = new int[program.names().size()];
    program.lines().forEach(line -> levels[line.step()] += line.instruction().depth());
    int most = IntStream.of(levels).max().orElseThrow();
    return program.names().get(IntStream.of(levels).boxed().toList().indexOf(most));
  }

  private static int need(Line line) {
    return line.instruction().depth() + line.instruction().reserve();
  }

  private void addBootstraps() {
    for (int lacking = firstLacking(0); lacking >= 0; ) {
      int source = source(lacking);
      bootstraps[source] = true;
      lacking = firstLacking(source);
    }
  }

  /** A bootstrap that a later line asked for can make one that an earlier line asked for needless. */
  private void dropNeedless() {
    for (int i = lines.size() - 1; i >= 0; i--) {
      if (bootstraps[i]) {
        bootstraps[i] = false;
        bootstraps[i] = firstLacking(i) >= 0;
      }
    }
  }

  /** Counts the levels from a line on, and returns the first register that has too few, or -1. */
  private int firstLacking(int from) {
    for (int i = from; i < lines.size(); i++) {
      Line line = lines.get(i);
      int least = depth;
      for (int operand : line.operands()) {
        if (left[operand] < need(line)) {
          return operand;
        }
        least = Math.min(least, left[operand]);
      }
      left[i] = bootstraps[i] ? depth : least - line.instruction().depth();
    }
    return -1;
  }

  /** The one register that this comes from at no level, if there is one. Its other readers gain too. */
  private int source(int register) {
    Line line = lines.get(register);
    if (line.instruction().depth() > 0 || line.operands().isEmpty() || bootstraps[register]) {
      return register;
    }
    int first = source(line.operands().get(0));
    boolean single = line.operands().stream()
        .skip(1)
        .allMatch(operand -> operand == first || source(operand) == first);
    return single ? first : register;
  }

  private List<Place> lowest() {
    int[] wanted = new int[lines.size()];
    int[] level = new int[lines.size()];
    for (int i = lines.size() - 1; i >= 0; i--) {
      Instruction instruction = lines.get(i).instruction();
      level[i] =
          instruction.depth() + Math.max(instruction.reserve(), bootstraps[i] ? 0 : wanted[i]);
      for (int operand : lines.get(i).operands()) {
        wanted[operand] = Math.max(wanted[operand], level[i]);
      }
    }
    return IntStream.range(0, level.length)
        .mapToObj(i -> new Place(level[i], bootstraps[i]))
        .toList();
  }
}
