package org.polyring.gpu.internal.vulkan;

import java.util.ArrayList;
import java.util.List;
import org.polyring.gpu.internal.kernel.Kernel;
import org.polyring.gpu.internal.shader.Arguments;

/** A call of a kernel, whose arguments are added in the order in which it declares them. */
public final class Dispatch {
  final Kernel kernel;
  final int logDegree;
  final int groups;
  final int limbs;
  final List<Buffer> buffers = new ArrayList<>();
  final int[] numbers = new int[Arguments.MAX_NUMBERS];

  /** How many words the kernel passes over, as a measure of its time. */
  long words;

  private int count;

  public Dispatch(Kernel kernel, int logDegree, int polynomials, int limbs) {
    this.kernel = kernel;
    this.logDegree = logDegree;
    this.groups = ((polynomials << logDegree) - 1) / kernel.groupCoefficients() + 1;
    this.limbs = limbs;
    this.words = ((long) polynomials << logDegree) * limbs;
    numbers[count++] = polynomials;
  }

  /** For a kernel that passes over so many rows for each limb of its dispatch. */
  public Dispatch passes(int rows) {
    words *= rows;
    return this;
  }

  public Dispatch numbers(int... values) {
    for (int value : values) {
      numbers[count++] = value;
    }
    return this;
  }

  public Dispatch table(Region table) {
    return array(table, 0);
  }

  public Dispatch rows(Span... batches) {
    for (Span span : batches) {
      array(span.region(), span.offset()).numbers(span.stride());
    }
    return this;
  }

  private Dispatch array(Region region, int offset) {
    buffers.add(region.block.buffer);
    return numbers(region.offset + offset);
  }
}
