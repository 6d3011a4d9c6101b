package org.polyring.gpu.internal.kernel;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Residue;

/** The product of two ciphertexts at one place: both are polynomials in the secret. */
final class Tensor {
  private Tensor() {}

  static List<Residue> of(Field field, List<Residue> a, List<Residue> b) {
    return IntStream.range(0, a.size() + b.size() - 1)
        .mapToObj(k -> coefficient(field, a, b, k))
        .toList();
  }

  static Residue coefficient(Field field, List<Residue> a, List<Residue> b, int k) {
    return field.restored(IntStream.range(0, a.size())
        .filter(i -> k - i >= 0 && k - i < b.size())
        .mapToObj(i -> field.product(a.get(i), b.get(k - i)))
        .reduce(field::plus)
        .orElseThrow());
  }
}
