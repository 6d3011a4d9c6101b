package org.polyring.circuits.internal.program;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * A program with its parameters, and what it costs. Immutable.
 *
 * @param places one for each line
 */
public record Plan(CkksParameters parameters, Program program, List<Place> places) {
  /**
   * Where a line runs.
   *
   * @param level that of its operands, counted from the lowest
   * @param bootstraps whether its result is bootstrapped
   */
  public record Place(int level, boolean bootstraps) {}

  /** The ciphertexts that a polynomial or a matrix holds on its way. */
  private static final int TEMPORARIES = 32;

  int level(int line) {
    return parameters.lowestLevel() + places.get(line).level;
  }

  public long bootstraps() {
    return places.stream().filter(Place::bootstraps).count();
  }

  private Instruction instruction(int line) {
    return program.lines().get(line).instruction();
  }

  private IntStream lines() {
    return IntStream.range(0, places.size());
  }

  /** Each key at the highest level of its use. */
  public KeyRequest keyRequest() {
    Map<Integer, Integer> rotations = new TreeMap<>();
    int products = -1, conjugations = -1;
    for (int i = 0; i < places.size(); i++) {
      Instruction instruction = instruction(i);
      int level = level(i);
      instruction.rotations(parameters).forEach(step -> rotations.merge(step, level, Math::max));
      if (instruction instanceof Instruction.Multiply || instruction instanceof Polynomial) {
        products = Math.max(products, level);
      }
      if (instruction instanceof Polynomial p && p.real()) {
        conjugations = Math.max(conjugations, level - p.depth());
      }
    }
    KeyRequest request = (bootstraps() > 0 ? KeyRequest.bootstrapping() : KeyRequest.none())
        .and(upTo(products, KeyRequest.multiplication()))
        .and(upTo(conjugations, KeyRequest.conjugation()));
    return rotations.entrySet().stream()
        .map(entry -> upTo(entry.getValue(), KeyRequest.rotations(entry.getKey())))
        .reduce(request, KeyRequest::and);
  }

  private static KeyRequest upTo(int level, KeyRequest request) {
    return level < 0 ? KeyRequest.none() : request.atLevel(level);
  }

  /** About how long a line takes, counted in the words that it transforms. */
  public double work(int line) {
    Instruction instruction = instruction(line);
    double own = instruction.work() * keySwitch(level(line) - instruction.depth() / 2);
    if (!places.get(line).bootstraps) {
      return own;
    }
    // With fewer slots than the ring has, a bootstrap reduces once and not twice.
    int switches = 2 * parameters.slotCount() == parameters.degree() ? 50 : 28;
    return own + switches * keySwitch(parameters.topLevel());
  }

  public double work() {
    return lines().mapToDouble(this::work).sum();
  }

  private double keySwitch(int level) {
    int digits = level / parameters.limbsPerDigit() + 1;
    return (digits + 2.0) * (level + 1 + parameters.specialPrimes().length) * parameters.degree();
  }

  public long ciphertextBytes(int level) {
    return 2L * Long.BYTES * parameters.degree() * (level + 1);
  }

  public long inputBytes() {
    return IntStream.range(0, program.inputCount())
        .mapToLong(i -> ciphertextBytes(level(i)))
        .sum();
  }

  /** The memory of a line's encoded constants. */
  long constantBytes(int line) {
    return Long.BYTES * instruction(line).words(parameters.degree()) * (level(line) + 1);
  }

  /** About the heap that a run needs: for keys, inputs, the values between, and one line's constants. */
  public long heapBytes() {
    int[] last = program.lastUses(program.outputRegisters());
    long[] freed = new long[last.length + 1];
    long live = 0, peak = 0;
    for (int i = program.inputCount(); i < last.length; i++) {
      if (last[i] >= 0) {
        long bytes = ciphertextBytes(
            places.get(i).bootstraps
                ? parameters.freshLevel()
                : level(i) - instruction(i).depth());
        freed[last[i]] += bytes;
        peak = Math.max(peak, live + bytes + constantBytes(i));
        live += bytes - freed[i];
      }
    }
    long working = bootstraps() > 0
        ? parameters.bootstrapParameters().workingBytes()
        : TEMPORARIES * ciphertextBytes(parameters.freshLevel());
    // The default collector leaves about an eighth of each region empty.
    return (parameters.keyBytes(keyRequest()) + inputBytes() + peak + working) / 7 * 8;
  }
}
