package org.polyring.gpu.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.polyring.gpu.internal.kernel.Basis;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Region;
import org.polyring.gpu.internal.vulkan.Span;

/** Polynomials of one basis on the device, in as many regions as the size of a buffer demands. */
public final class Storage {
  final Basis basis;
  final int size;
  private final Gpu gpu;
  private final int perRegion;
  private final List<Region> regions = new ArrayList<>();

  /** Takes the memory, or none of it. It holds whatever was there before. */
  Storage(Gpu gpu, Basis basis, int size) {
    this.gpu = gpu;
    this.basis = basis;
    this.size = size;
    this.perRegion = (int) Math.max(1, gpu.limits().bufferWords() / basis.words());
    gpu.requireRoom(size * basis.words());
    try {
      for (long first = 0; first < size; first += perRegion) {
        regions.add(gpu.allocate(Math.min(perRegion, size - first) * basis.words()));
      }
    } catch (RuntimeException e) {
      regions.forEach(Region::close);
      throw e;
    }
  }

  /** Takes each limb of each polynomial, in order. */
  public void upload(List<long[]> rows) {
    forEachRegion(rows, (region, part) -> gpu.upload(part, region));
  }

  /** Waits for the queue, and fills such rows. */
  public void download(List<long[]> rows) {
    forEachRegion(rows, gpu::download);
    gpu.finish();
  }

  public void clear() {
    regions.forEach(gpu::clear);
  }

  /** Wipes the memory and gives it back. */
  public void release() {
    try {
      clear();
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

  private void forEachRegion(List<long[]> rows, BiConsumer<Region, List<long[]>> action) {
    int each = perRegion * basis.limbs();
    for (int i = 0; i < regions.size(); i++) {
      action.accept(regions.get(i), rows.subList(i * each, Math.min((i + 1) * each, rows.size())));
    }
  }
}
