package org.polyring.circuits.internal.program;

import java.util.List;
import java.util.function.IntFunction;
import org.polyring.schemes.Range;

/**
 * A vector in registers, one for each chunk. A value is the factor times its slot, plus the pivot.
 *
 * @param step the step that gives it, as an index into the program's names
 */
public record Port(
    int step, int length, Range range, List<Integer> registers, double factor, double pivot) {
  /** One period of a chunk. Padding takes the middle of the range, which every step can bear. */
  double[] pack(double[] values, int chunk, int slots) {
    double middle = range.low() / 2 + range.high() / 2;
    int first = chunk * slots;
    return Slots.of(
        Slots.period(length, slots),
        i -> ((first + i < length ? values[first + i] : middle) - pivot) / factor);
  }

  /** The values, given the slots of each chunk. */
  double[] unpack(IntFunction<double[]> chunks, int slots) {
    double[] values = new double[length];
    for (int chunk = 0; chunk < registers.size(); chunk++) {
      double[] period = chunks.apply(chunk);
      for (int i = 0; i < slots && chunk * slots + i < length; i++) {
        values[chunk * slots + i] = factor * Slots.at(period, i) + pivot;
      }
    }
    return values;
  }
}
