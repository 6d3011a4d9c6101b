package org.polyring.ir.internal.scheme;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.ckks.CkksMatrix;
import org.polyring.schemes.integer.IntegerMatrix;

/** A matrix that a {@link Backend} has prepared for its own scheme. */
public sealed interface Matrix {
  /** Values that multiply the operand, once that is rotated by a step. */
  record Diagonal(int step, Message values) {}

  /** For CKKS. */
  record OfReals(CkksMatrix reals, List<Diagonal> diagonals) implements Matrix {
    @Override
    public KeyRequest keys() {
      return reals.keyRequest();
    }
  }

  /** For BGV and BFV. */
  record OfIntegers(IntegerMatrix integers, List<Diagonal> diagonals) implements Matrix {
    @Override
    public KeyRequest keys() {
      return integers.keyRequest();
    }
  }

  static List<Diagonal> diagonals(int[] steps, List<Message> values) {
    return IntStream.range(0, steps.length)
        .mapToObj(i -> new Diagonal(steps[i], values.get(i)))
        .toList();
  }

  List<Diagonal> diagonals();

  /** Returns the rotation keys that a product needs. */
  KeyRequest keys();

  default CkksMatrix reals() {
    throw new IllegalArgumentException("the matrix is not for CKKS");
  }

  default IntegerMatrix integers() {
    throw new IllegalArgumentException("the matrix is not for BGV or BFV");
  }
}
