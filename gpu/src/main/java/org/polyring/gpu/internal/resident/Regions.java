package org.polyring.gpu.internal.resident;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.gpu.internal.vulkan.Region;

/** A copy that is just some regions. */
public record Regions(List<Region> list) implements Residents.Copy {
  /** Takes regions of these sizes and has them filled, or takes none. */
  public static Regions filled(
      Gpu gpu, Purpose purpose, List<Long> words, Consumer<List<Region>> fill) {
    var regions = new Regions(new ArrayList<>());
    try {
      words.forEach(each -> regions.list.add(gpu.allocate(each, purpose)));
      fill.accept(regions.list);
      return regions;
    } catch (RuntimeException e) {
      regions.free();
      throw e;
    }
  }

  public Region first() {
    return list.get(0);
  }

  @Override
  public long words() {
    long words = 0;
    for (Region region : list) {
      words += region.words();
    }
    return words;
  }

  @Override
  public void free() {
    list.forEach(Region::close);
  }
}
