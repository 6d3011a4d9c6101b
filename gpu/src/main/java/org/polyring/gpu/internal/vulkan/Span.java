package org.polyring.gpu.internal.vulkan;

/** Polynomials in a region: the word where the first starts, and the words from one to the next. */
public record Span(Region region, int offset, int stride) {
  /** The same polynomials, without their first words. */
  public Span skip(long words) {
    return new Span(region, offset + (int) words, stride);
  }

  /** The polynomials from one on. */
  public Span from(int polynomial) {
    return skip((long) polynomial * stride);
  }
}
