package org.polyring.schemes.internal.circuit;

import org.polyring.schemes.internal.algebra.Arithmetic;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.plain.Plain;

/** How a scheme's evaluator spends levels and aligns scales, so that its user need not. */
public interface Levelling {
  /** Two ciphertexts at one level and one scale. */
  record Terms(Value a, Value b) {
    public Value sum(Arithmetic on) {
      return on.add(a, b);
    }

    public Value difference(Arithmetic on) {
      return on.subtract(a, b);
    }

    Terms swapped() {
      return new Terms(b, a);
    }
  }

  /** The same values, ready to be added. A product that awaits its rescale keeps waiting if it can. */
  Terms align(Arithmetic on, Value a, Value b);

  /** The same for an evaluator, whose results await nothing that they need not. */
  default Terms settleAndAlign(Arithmetic on, Value a, Value b) {
    return align(on, a, b);
  }

  /** a·b, relinearized. */
  Value multiply(Arithmetic on, Value a, Value b);

  Value multiply(Arithmetic on, Value a, Plain b);

  /** The same values at a level no higher. */
  Value toLevel(Arithmetic on, Value a, int level);
}
