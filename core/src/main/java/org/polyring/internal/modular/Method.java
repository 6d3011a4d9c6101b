package org.polyring.internal.modular;

import java.util.function.Supplier;
import org.polyring.internal.Lazy;
import org.polyring.ntt.internal.Scratch;

/** A chosen way to multiply modulo x^size ± 1. Its tables are built on first use. */
public final class Method<A> {
  final int size;
  /** What it does and why it was chosen. */
  final String description;
  /** Which kernels it runs on now, and why. */
  final Supplier<String> kernels;

  private final Lazy<Convolution<A>> convolution;

  Method(
      int size,
      String description,
      Supplier<String> kernels,
      Supplier<Convolution<A>> convolution) {
    this.size = size;
    this.description = description;
    this.kernels = kernels;
    this.convolution = new Lazy<>(convolution);
  }

  static <A> Method<A> schoolbook(Domain<A> domain, int size, boolean cyclic) {
    Convolution<A> product = (a, b, out) -> {
      try (Scratch scratch = Scratch.open()) {
        A full = domain.temporary(scratch, 2 * size), high = domain.temporary(scratch, size);
        domain.clear(full, 0, 2 * size);
        for (int i = 0; i < size; i++) {
          domain.addScaled(a, 0, b, i, full, i, size);
        }
        domain.copy(full, size, high, 0, size);
        if (cyclic) {
          domain.add(full, high, out, size);
        } else {
          domain.subtract(full, high, out, size);
        }
      }
    };
    return new Method<>(
        size,
        "schoolbook, the fastest at so small a degree",
        () -> "scalar, because the degree is too small for vectors",
        () -> product);
  }

  /** The power of two at which a cyclic product of this many coefficients does not wrap. */
  static int sizeFor(int length) {
    return Integer.highestOneBit(Math.max(1, 2 * length - 1));
  }

  void multiply(A a, A b, A out) {
    convolution.get().multiply(a, b, out);
  }

  /** The product of two stretches, padded to the size, in a temporary array. */
  A multiplyPadded(Domain<A> domain, Scratch scratch, A a, int from, int n, A b) {
    A left = domain.pad(a, from, n, domain.temporary(scratch, size));
    multiply(left, domain.pad(b, 0, domain.length(b), domain.temporary(scratch, size)), left);
    return left;
  }
}
