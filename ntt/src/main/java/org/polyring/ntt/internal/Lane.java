package org.polyring.ntt.internal;

import org.jspecify.annotations.Nullable;

/** The two kinds of vector kernel. Nothing here loads the Vector API before it is asked to. */
@SuppressWarnings("ImmutableEnumChecker") // Each holds the JVM-wide state of its kernels.
enum Lane {
  DOUBLE(50, "double"),
  LONG(61, "long");

  /** The widest modulus, as the bit length of q - 1. */
  final int maxBits;

  final Gate transforms = new Gate(Backend.FORCED, () -> WarmUp.transforms(this));
  final Gate elementwise = new Gate(Backend.FORCED, () -> WarmUp.elementwise(this));
  private final String type;
  /** Built on first use. A race builds it twice, and its fields are final. */
  private @Nullable VectorKernels kernels;

  Lane(int maxBits, String type) {
    this.maxBits = maxBits;
    this.type = type;
  }

  Family.Shape shape(int lanes) {
    return this == DOUBLE
        ? new Family.Shape(lanes, 4, Family.Ending.BASE)
        : new Family.Shape(lanes, 2, Family.Ending.RESIDUES);
  }

  Family family() {
    return this == DOUBLE ? new DoublePasses() : new LongPasses();
  }

  VectorKernels kernels() {
    VectorKernels built = kernels;
    if (built == null) {
      built = new VectorKernels(this);
      kernels = built;
    }
    return built;
  }

  String describe() {
    return Backend.LANES + " " + type + " lanes";
  }
}
