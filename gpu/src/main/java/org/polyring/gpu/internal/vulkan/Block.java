package org.polyring.gpu.internal.vulkan;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One buffer, which is handed out in regions. */
final class Block {
  /** Free words, in the order of a best fit: the smallest first. No two gaps of a block touch. */
  record Gap(int words, long blockNumber, int start) implements Comparable<Gap> {
    @Override
    public int compareTo(Gap other) {
      if (words != other.words) {
        return Integer.compare(words, other.words);
      }
      return blockNumber != other.blockNumber
          ? Long.compare(blockNumber, other.blockNumber)
          : Integer.compare(start, other.start);
    }
  }

  final Buffer buffer;
  final Heap heap;
  final int words;
  private final long number;

  /** By their start. */
  private final NavigableMap<Integer, Gap> gaps = new TreeMap<>();

  /** The gaps of all blocks that serve the same purposes. */
  private final NavigableMap<Gap, Block> index;

  /** The end of all that was ever handed out for a purpose that is wiped. */
  private int toWipe;

  Block(Buffer buffer, Heap heap, int words, long number, NavigableMap<Gap, Block> index) {
    this.heap = heap;
    this.buffer = buffer;
    this.words = words;
    this.number = number;
    this.index = index;
    addGap(0, words);
  }

  /** The first words of one of its gaps. */
  Region take(Gap gap, int size, Purpose purpose) {
    removeGap(gap);
    if (size < gap.words) {
      addGap(gap.start + size, gap.words - size);
    }
    if (purpose.isWiped()) {
      toWipe = Math.max(toWipe, gap.start + size);
    }
    return new Region(this, gap.start, size, purpose);
  }

  void release(int start, int size) {
    int from = start, to = start + size;
    Gap next = gaps.get(to);
    if (next != null) {
      removeGap(next);
      to += next.words;
    }
    Map.Entry<Integer, Gap> previous = gaps.lowerEntry(from);
    if (previous != null && previous.getKey() + previous.getValue().words == from) {
      removeGap(previous.getValue());
      from = previous.getKey();
    }
    addGap(from, to - from);
  }

  boolean isUnused() {
    Gap first = gaps.get(0);
    return first != null && first.words == words;
  }

  /** Hands out nothing more. */
  void withdraw() {
    List.copyOf(gaps.values()).forEach(this::removeGap);
  }

  /** Queues zeros wherever anything but ciphertexts has been. */
  void wipe(Queue queue) {
    if (toWipe > 0) {
      queue.clear(new Region(this, 0, toWipe, Purpose.SECRETS));
    }
  }

  private void addGap(int start, int size) {
    var gap = new Gap(size, number, start);
    gaps.put(start, gap);
    index.put(gap, this);
  }

  private void removeGap(Gap gap) {
    gaps.remove(gap.start);
    index.remove(gap);
  }
}
