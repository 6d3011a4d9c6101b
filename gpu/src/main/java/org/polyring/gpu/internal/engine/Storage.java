package org.polyring.gpu.internal.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.RingElement;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.HostRows;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Span;

/** Polynomials of one basis on the device, in as many regions as the size of a buffer demands. */
public final class Storage {
  public final Basis basis;
  public final int size;
  private final Gpu gpu;
  private final int perRegion;
  private final Purpose purpose;
  private final List<Region> regions = new ArrayList<>();

  /** Takes the memory, or none of it. It holds whatever was there before. */
  Storage(Gpu gpu, Basis basis, int size, Purpose purpose) {
    this.gpu = gpu;
    this.basis = basis;
    this.size = size;
    this.purpose = purpose;
    this.perRegion = (int) Math.max(1, gpu.limits().bufferWords() / basis.words());
    gpu.requireRoom("the batch", size * basis.words());
    try {
      for (long first = 0; first < size; first += perRegion) {
        regions.add(gpu.allocate(Math.min(perRegion, size - first) * basis.words(), purpose));
      }
    } catch (RuntimeException e) {
      regions.forEach(Region::close);
      throw e;
    }
  }

  /** Each limb of each polynomial, in the order of {@link HostRows}. */
  public static HostRows rows(List<? extends RingElement> polys, int @Nullable [] order) {
    List<long[]> rows = new ArrayList<>();
    for (RingElement poly : polys) {
      for (int limb = 0; limb < poly.ring().limbCount(); limb++) {
        rows.add(poly.array(limb));
      }
    }
    return new HostRows(rows, order);
  }

  public void upload(List<? extends RingElement> polys, int @Nullable [] order) {
    for (int i = 0; i < regions.size(); i++) {
      gpu.upload(rows(inRegion(polys, i), order), regions.get(i), 0);
    }
  }

  /** Waits for the queue, and fills the polynomials. */
  public void download(List<? extends RingElement> polys, int @Nullable [] order) {
    for (int i = 0; i < regions.size(); i++) {
      gpu.download(regions.get(i), rows(inRegion(polys, i), order));
    }
    gpu.finish();
  }

  private List<? extends RingElement> inRegion(List<? extends RingElement> polys, int region) {
    return polys.subList(region * perRegion, Math.min((region + 1) * perRegion, size));
  }

  public void clear() {
    regions.forEach(gpu::clear);
  }

  /** Gives the memory back, wiped unless it holds ciphertexts. */
  public void release() {
    try {
      if (purpose != Purpose.CIPHERTEXTS) {
        clear();
      }
    } finally {
      regions.forEach(Region::close);
      regions.clear();
    }
  }

  /** The polynomials from one on. A batch of one stands for any number of copies. */
  Span from(int first) {
    int words = (int) basis.words();
    return size == 1
        ? new Span(regions.get(0), 0, 0)
        : new Span(regions.get(first / perRegion), first % perRegion * words, words);
  }

  /** How many polynomials {@link #from} may serve. */
  int adjacent(int first) {
    return size == 1 ? Integer.MAX_VALUE : perRegion - first % perRegion;
  }
}
