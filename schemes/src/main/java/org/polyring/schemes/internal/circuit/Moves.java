package org.polyring.schemes.internal.circuit;

import java.util.Arrays;
import java.util.List;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Hoisting;
import org.polyring.schemes.internal.algebra.Scope;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.rules.Shape;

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
    Shape result = on.rules.checked(on.rules.switched(x.shape(), on.keys.fingerprint()));
    Hoisting wide = on.hoisting(x);
    wide.requireKeys(steps);
    return Arrays.stream(steps)
        .mapToObj(step -> on.rules.chain.rotations().element(step) == 1
            ? x
            : wide.modDown(wide.rotation(step), result))
        .toList();
  }

  /** In slot i, the sum of so many slots from i on. Past a row of BGV or BFV, the other row joins. */
  public static Value sumSlots(Arithmetic on, Value x, int width) {
    Checks.powerOfTwo("width", width, 1, on.rules.slotCount());
    Scope scope = on.scope();
    Value sum = x;
    for (int step = 1; step < width; step *= 2) {
      Value moved =
          step < on.rules.rowLength() ? on.rotate(sum, keyedStep(on, x, step)) : on.conjugate(sum);
      sum = scope.keep(on.add(sum, moved));
    }
    return sum;
  }
}
