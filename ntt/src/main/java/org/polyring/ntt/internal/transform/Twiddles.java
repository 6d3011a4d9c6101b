package org.polyring.ntt.internal.transform;

import java.util.Arrays;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * The twiddle factors of one transform. Never changed after construction.
 *
 * <p>A transform walks a binary tree. Node m splits a block modulo x^2t - w² into halves modulo
 * x^t - w and x^t + w, which are nodes 2m and 2m + 1; its w is the root to the power bitrev(m).
 * Node 0 has w = 1 and heads the cyclic transform; node 1 has w² = -1 and heads the negacyclic one.
 * If m and i have no bit in common, the w of node m + i is the product of theirs.
 */
final class Twiddles {
  /** A vector load at the last node reads past it. */
  private static final int PADDING = 16;

  final Reducer modulus;
  final int degree;
  /** Whether the last stage has roots. Without them there are products, but no transforms. */
  final boolean complete;

  final Table forward;
  final Table inverse;
  /** The position of coefficient 0 among the leaves of the whole tree. */
  private final int origin;

  /**
   * Per node: the centred w and its Shoup quotient. Double lanes also get w as a double, and long
   * lanes as a residue; those tables are otherwise empty.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Table(long[] centered, long[] quotient, double[] real, long[] residue) {}

  /** What the last inverse stage multiplies its sums and differences by, centred and prepared. */
  record Scale(long sum, long sumQuotient, long difference, long differenceQuotient) {}

  /** Takes a root of the given order, a power of two; see {@link Transform#orderNeeded}. */
  Twiddles(Reducer modulus, int degree, boolean cyclic, long root, int order) {
    this.modulus = modulus;
    this.degree = degree;
    origin = cyclic ? 0 : degree;
    complete = order == Transform.orderNeeded(degree, cyclic);
    int size = Math.max(1, order / 2);
    forward = table(root, size);
    inverse = table(modulus.power(root, order - 1), size);
  }

  private Twiddles(Twiddles scalar, LaneType lanes) {
    modulus = scalar.modulus;
    degree = scalar.degree;
    origin = scalar.origin;
    complete = scalar.complete;
    forward = table(scalar.forward, lanes);
    inverse = table(scalar.inverse, lanes);
  }

  /** The same twiddles, with the tables that these lanes read. */
  Twiddles in(LaneType lanes) {
    return new Twiddles(this, lanes);
  }

  private Table table(long root, int size) {
    int length = size + PADDING;
    var table = new Table(new long[length], new long[length], new double[0], new long[0]);
    long power = 1;
    for (int i = 0; i < size; i++, power = modulus.multiply(power, root)) {
      int node = size == 1 ? 0 : Integer.reverse(i) >>> Integer.numberOfLeadingZeros(size - 1);
      table.quotient[node] = modulus.quotient(power);
      table.centered[node] = modulus.centered(power, table.quotient[node]);
    }
    return table;
  }

  private Table table(Table scalar, LaneType lanes) {
    long[] centered = scalar.centered;
    double[] real = new double[lanes == LaneType.DOUBLE ? centered.length : 0];
    long[] residue = new long[lanes == LaneType.LONG ? centered.length : 0];
    Arrays.setAll(real, node -> (double) centered[node]);
    Arrays.setAll(residue, node -> Reducer.lift(centered[node], modulus.q));
    return new Table(centered, scalar.quotient, real, residue);
  }

  /** The node of the block of this span that starts at this coefficient. */
  int node(int from, int span) {
    return (origin + from) >> Integer.numberOfTrailingZeros(span);
  }

  /** The factors that undo a doubling in each of so many stages, times a residue. */
  Scale scale(int stages, long factor) {
    long sum = modulus.multiply(factor, modulus.power((modulus.q >> 1) + 1, stages));
    long difference = modulus.multiply(sum, modulus.reduce(inverse.centered[node(0, degree)]));
    long sumQuotient = modulus.quotient(sum);
    long differenceQuotient = modulus.quotient(difference);
    return new Scale(
        modulus.centered(sum, sumQuotient),
        sumQuotient,
        modulus.centered(difference, differenceQuotient),
        differenceQuotient);
  }
}
