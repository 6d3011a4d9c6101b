package org.polyring.gpu.internal.shader;

import java.util.function.Function;

/** Constants in a buffer, which are read as words, or two at a time. */
public final class Table {
  private final Words words;
  private final Function<U32, U64.Pair> pairs;
  private final U32 start;

  Table(Words words, Function<U32, U64.Pair> pairs, U32 start) {
    this.words = words;
    this.pairs = pairs;
    this.start = start;
  }

  /** The words from an index on. */
  public Table from(U32 index) {
    return new Table(words, pairs, start.plus(index));
  }

  /** The words from an index on. */
  public Table from(int index) {
    return new Table(words, pairs, start.plus(index));
  }

  public U64 word(int index) {
    return words.get(start.plus(index));
  }

  public U64 word(U32 index) {
    return words.get(start.plus(index));
  }

  /** A word that is known to be small. */
  public U32 number(int index) {
    return word(index).narrowed();
  }

  /** Words 2i and 2i + 1, in one load. The table must start at an even word. */
  public U64.Pair pair(U32 i) {
    return pairs.apply(start.shiftRight(1).plus(i));
  }
}
