package org.polyring.schemes.internal.circuit;

import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Hoisting;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.rules.Slots;

/** Circuits that move slots. */
public final class Moves {
  private Moves() {}

  /** With fewer slots than the ring has, several steps move them alike. Any with a key will do. */
  public static int keyedStep(Arithmetic on, Value x, int step) {
    int row = on.rules.rowLength();
    return step % row == 0 ? 0 : on.keys.keyedStep(step, row, x.level());
  }

  /** x rotated left by each step, with one decomposition. */
  public static List<Value> rotations(Arithmetic on, Value x, int[] steps) {
    Hoisting wide = on.hoisting(x);
    wide.requireKeys(steps);
    List<Value> rotated = new ArrayList<>();
    for (int step : steps) {
      int g = on.rules.chain.rotations().element(step);
      Shape result = on.rules.checked(
          on.rules.switched(wide.detoured(x.shape(), step), g, on.keys.fingerprint()));
      rotated.add(g == 1 ? x : wide.modDown(wide.rotation(step), result));
    }
    return rotated;
  }

  /**
   * In slot i, the sum of the used slots among so many from i on. Past a row of BGV or BFV, the other row
   * joins.
   */
  public static Value sumSlots(Arithmetic on, Levelling levelling, Value input, int width) {
    Checks.powerOfTwo("width", width, 1, on.rules.slotCount());
    Scope scope = on.scope();
    Value x = cleared(on, levelling, input, Slots.all(on.rules.slotCount()));
    // Step by step, the range would count each slot, used or not. It is given at the end.
    Value sum = on.relabel(x, x.contents().within(0));
    for (int step = 1; step < width; step *= 2) {
      Value moved =
          step < on.rules.rowLength() ? on.rotate(sum, keyedStep(on, x, step)) : on.conjugate(sum);
      sum = scope.keep(on.add(sum, moved));
    }
    Slots slots = width == on.rules.slotCount() ? x.slots().total() : sum.slots();
    return on.relabel(sum, x.contents().summed(Math.min(width, x.slots().length()), slots));
  }

  /** x itself, unless a step that reads these slots would find stray values. */
  public static Value cleared(Arithmetic on, Levelling levelling, Value x, Slots read) {
    return x.slots().straysInto(read) ? confined(on, levelling, x, x.slots()) : x;
  }

  /** x in some slots and zero in the others, at the cost of a product with a plaintext. */
  static Value confined(Arithmetic on, Levelling levelling, Value x, Slots slots) {
    try {
      Value product = levelling.multiply(on, x, on.masks.of(1, slots));
      return on.relabel(product, x.contents().withSlots(slots.cleaned()));
    } catch (NoiseException e) {
      throw new NoiseException(
          "a total that was added to a shorter vector fills its unused slots, and clearing those takes a product, but "
              + e.reason(),
          on.rules.advice.moreLevels);
    }
  }
}
