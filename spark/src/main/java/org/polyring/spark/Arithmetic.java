package org.polyring.spark;

import java.util.Locale;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;

/** The operations on two cells, of which one may be plain. */
enum Arithmetic {
  ADD,
  SUBTRACT,
  MULTIPLY;

  String functionName() {
    return name().toLowerCase(Locale.ROOT);
  }

  <C extends Ciphertext, V> Ciphertext apply(Server<C, V> server, Object a, Object b) {
    Evaluator<C, V> on = server.evaluator();
    if (a instanceof byte[] && b instanceof byte[]) {
      C x = server.read(a), y = server.read(b);
      return switch (this) {
        case ADD -> on.add(x, y);
        case SUBTRACT -> on.subtract(x, y);
        case MULTIPLY -> on.multiply(x, y);
      };
    }
    boolean swapped = b instanceof byte[];
    C x = server.read(swapped ? b : a);
    Object cell = swapped ? a : b;
    if (this == MULTIPLY && cell instanceof Number factor) {
      return scale(on, x, factor);
    }
    Plaintext plain = Cells.plaintext(cell, server.scheme());
    return switch (this) {
      case ADD -> on.add(x, plain);
      case SUBTRACT -> swapped ? on.add(on.negate(x), plain) : on.subtract(x, plain);
      case MULTIPLY -> on.multiply(x, plain);
    };
  }

  /** Each scheme's product with one number costs less than that with a plaintext. */
  @SuppressWarnings("unchecked") // The evaluator and x are of one scheme.
  private static Ciphertext scale(Evaluator<?, ?> on, Ciphertext x, Number factor) {
    return on instanceof CkksEvaluator ckks
        ? ckks.multiply((CkksCiphertext) x, factor.doubleValue())
        : ((IntegerEvaluator<IntegerCiphertext>) on)
            .multiply((IntegerCiphertext) x, Cells.integer(factor));
  }
}
