package org.polyring.circuits.internal.program;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Instructions in a row. Line i writes register i, and the first lines load the inputs.
 *
 * @param names those of the user's steps
 */
public record Program(
    int slots,
    List<String> names,
    List<Line> lines,
    List<Port> inputs,
    List<Output> outputs,
    List<Claim> claims) {
  /** An instruction, the registers that it reads, and the user's step that it belongs to. */
  public record Line(Instruction instruction, List<Integer> operands, int step) {}

  /** A result, with the error that the user allows and the one that it keeps. */
  public record Output(Port port, double allowed, double bound) {}

  public int inputCount() {
    return inputs.stream().mapToInt(port -> port.registers().size()).sum();
  }

  public List<Integer> outputRegisters() {
    return outputs.stream().flatMap(output -> output.port.registers().stream()).toList();
  }

  /** For each register, the last line that reads it on the way to those wanted: past all for these, and else -1. */
  int[] lastUses(List<Integer> wanted) {
    int[] last = new int[lines.size()];
    Arrays.fill(last, -1);
    wanted.forEach(register -> last[register] = lines.size());
    for (int i = lines.size() - 1; i >= 0; i--) {
      if (last[i] >= 0) {
        for (int operand : lines.get(i).operands) {
          last[operand] = Math.max(last[operand], i);
        }
      }
    }
    return last;
  }

  /** Runs the lines that lead to some registers, and keeps no value longer than it is needed. */
  <T> List<T> run(List<T> loaded, List<Integer> wanted, BiFunction<Integer, List<T>, T> line) {
    int[] last = lastUses(wanted);
    Map<Integer, T> registers = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      if (last[i] >= 0) {
        List<Integer> operands = lines.get(i).operands;
        List<T> values = i < loaded.size() ? List.of(loaded.get(i)) : read(registers, operands);
        registers.put(i, line.apply(i, values));
        for (int operand : operands) {
          if (last[operand] == i) {
            registers.remove(operand);
          }
        }
      }
    }
    return read(registers, wanted);
  }

  private static <T> List<T> read(Map<Integer, T> registers, List<Integer> which) {
    return which.stream()
        .map(register -> requireNonNull(registers.get(register)))
        .toList();
  }

  /** The values of some ports for one array of each input, with all approximations and no noise. */
  List<double[]> inTheClear(List<double[]> arguments, List<Port> ports) {
    List<double[]> loaded = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      for (int chunk = 0; chunk < inputs.get(i).registers().size(); chunk++) {
        loaded.add(inputs.get(i).pack(arguments.get(i), chunk, slots));
      }
    }
    List<Integer> wanted =
        ports.stream().flatMap(port -> port.registers().stream()).toList();
    var results = run(
            loaded, wanted, (i, operands) -> lines.get(i).instruction.inTheClear(operands))
        .iterator();
    return ports.stream()
        .map(port -> port.unpack(chunk -> results.next(), slots))
        .toList();
  }
}
