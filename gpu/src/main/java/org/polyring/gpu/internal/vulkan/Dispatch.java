package org.polyring.gpu.internal.vulkan;

import java.util.ArrayList;
import java.util.List;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Kernel;

/** A call of a kernel, whose arguments are added in the order in which it declares them. */
public final class Dispatch {
  final Kernel kernel;
  final int logDegree;
  final int groupsAcross;
  final int groupsDown;
  final List<Buffer> buffers = new ArrayList<>(Arguments.MAX_BUFFERS);
  final int[] numbers = new int[Arguments.MAX_NUMBERS];

  /** How many words the kernel passes over, as a measure of its time. */
  long words;

  private int count;

  /** With so many workgroups along the first axis and the second. */
  public Dispatch(Kernel kernel, int logDegree, int groupsAcross, int groupsDown, long words) {
    this.kernel = kernel;
    this.logDegree = logDegree;
    this.groupsAcross = groupsAcross;
    this.groupsDown = groupsDown;
    this.words = words;
  }

  /** For a kernel that passes over so many times the words. */
  public Dispatch passes(int times) {
    words *= times;
    return this;
  }

  public Dispatch numbers(int... values) {
    for (int value : values) {
      numbers[count++] = value;
    }
    return this;
  }

  /** For an array or a table. */
  public Dispatch array(Region region) {
    return array(region, 0);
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
