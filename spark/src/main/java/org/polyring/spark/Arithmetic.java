package org.polyring.spark;

import java.util.Locale;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.NoiseException;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.ckks.CkksSteps;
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
    if (cell instanceof Number number) {
      return this == SUBTRACT && swapped
          ? ADD.withNumber(on, on.negate(x), number)
          : withNumber(on, x, number);
    }
    Plaintext plain = Cells.plaintext(cell, server.scheme());
    return switch (this) {
      case ADD -> on.add(x, plain);
      case SUBTRACT -> swapped ? on.add(on.negate(x), plain) : on.subtract(x, plain);
      case MULTIPLY -> on.multiply(x, plain);
    };
  }

  /** A number meets only the used slots, and costs less than a plaintext. */
  @SuppressWarnings("unchecked") // The evaluator and x are of one scheme.
  private Ciphertext withNumber(Evaluator<?, ?> on, Ciphertext x, Number number) {
    return on instanceof CkksEvaluator ckks
        ? withReal(ckks, (CkksCiphertext) x, number)
        : withInteger(
            (IntegerEvaluator<IntegerCiphertext>) on, (IntegerCiphertext) x, Cells.integer(number));
  }

  private Ciphertext withInteger(
      IntegerEvaluator<IntegerCiphertext> on, IntegerCiphertext x, long number) {
    return switch (this) {
      case ADD -> on.add(x, number);
      case SUBTRACT -> on.subtract(x, number);
      case MULTIPLY -> on.multiply(x, number);
    };
  }

  private Ciphertext withReal(CkksEvaluator on, CkksCiphertext x, Number number) {
    double value = number.doubleValue();
    return switch (this) {
      case ADD -> on.add(x, value);
      case SUBTRACT -> on.subtract(x, value);
      case MULTIPLY ->
        Cells.hasIntegerType(number) ? on.multiply(x, value) : timesFraction(on, x, value);
    };
  }

  /** Takes a level even for a whole number, or else the cell would tell that its row had one. */
  private static CkksCiphertext timesFraction(CkksEvaluator on, CkksCiphertext x, double factor) {
    CkksSteps steps = on.steps();
    CkksCiphertext settled = steps.awaitsRescale(x) ? steps.rescale(x, x) : x;
    CkksParameters parameters = on.parameters();
    int level = settled.level();
    if (level <= parameters.lowestLevel()) {
      throw new NoiseException(
          "a product with a floating-point or decimal column takes a level, and none is left",
          "raise the depth, or cast a column of whole numbers to an integer type");
    }
    double scale = parameters.scale(level - 1) * (double) parameters.prime(level) / settled.scale();
    CkksCiphertext product = steps.multiply(settled, factor, scale, steps.newCiphertext());
    return steps.rescale(product, product);
  }
}
