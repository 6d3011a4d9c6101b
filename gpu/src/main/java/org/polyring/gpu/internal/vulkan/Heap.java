package org.polyring.gpu.internal.vulkan;

import static java.util.Comparator.comparing;

import java.util.List;

/**
 * One of a device's heaps.
 *
 * @param types a bit for each memory type that lies in it
 * @param local whether it is the device's own memory
 */
record Heap(int types, long bytes, boolean local) {
  /**
   * The heaps that may hold values, in the order in which to fill them. A card would reach the host's
   * memory over its bus, and so keeps to its own. An integrated device may call as little as 256 MB its
   * own, though all its heaps are the same memory.
   */
  static List<Heap> forValues(List<Heap> all, boolean integrated) {
    return all.stream()
        .filter(heap -> heap.types != 0 && (heap.local || integrated))
        .sorted(comparing(Heap::local).thenComparingLong(Heap::bytes).reversed())
        .toList();
  }
}
