package org.polyring.gpu.internal.scheme;

import java.util.List;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.vulkan.Span;

/** The polynomials of a ciphertext on the device. They may have more limbs than an operation reads. */
record Parts(Span rows, int size) {
  Span get(int part) {
    return rows.from(part);
  }

  /** Each polynomial, as the only one of a slice. */
  List<Span> each() {
    return IntStream.range(0, size).mapToObj(this::get).toList();
  }
}
