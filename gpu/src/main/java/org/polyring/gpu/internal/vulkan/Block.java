package org.polyring.gpu.internal.vulkan;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One buffer, which is handed out in regions by first fit. */
final class Block {
  final Buffer buffer;
  final Heap heap;
  final int words;

  /** From the start of each gap to its end. No two gaps touch. */
  private final NavigableMap<Integer, Integer> gaps = new TreeMap<>();

  private int touched;

  Block(Buffer buffer, Heap heap, int words) {
    this.heap = heap;
    this.buffer = buffer;
    this.words = words;
    gaps.put(0, words);
  }

  Optional<Region> take(int size) {
    return gaps.entrySet().stream()
        .filter(gap -> gap.getValue() - gap.getKey() >= size)
        .findFirst()
        .map(gap -> cut(gap.getKey(), gap.getValue(), size));
  }

  private Region cut(int start, int end, int size) {
    gaps.remove(start);
    if (start + size < end) {
      gaps.put(start + size, end);
    }
    touched = Math.max(touched, start + size);
    return new Region(this, start, size);
  }

  void release(int start, int size) {
    Integer endOfNext = gaps.remove(start + size);
    Map.Entry<Integer, Integer> previous = gaps.lowerEntry(start);
    gaps.put(
        previous != null && previous.getValue() == start ? previous.getKey() : start,
        endOfNext != null ? endOfNext : start + size);
  }

  boolean isUnused() {
    return gaps.getOrDefault(0, 0) == words;
  }

  /** All that was ever handed out. */
  Region touched() {
    return new Region(this, 0, touched);
  }
}
