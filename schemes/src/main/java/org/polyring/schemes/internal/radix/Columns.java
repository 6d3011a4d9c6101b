package org.polyring.schemes.internal.radix;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.polyring.schemes.internal.network.Wire;

/**
 * Products and sums of many. Digits are gathered by their place, and reduced to two rows by the tree
 * of Wallace, <i>A suggestion for a fast multiplier</i> (1964).
 */
public final class Columns {
  /** Gives the width and the sign. */
  private final Word like;

  private final Radix radix;
  private final List<Deque<Wire>> columns;

  private Columns(Word like) {
    this.like = like;
    radix = like.radix();
    columns = Stream.<Deque<Wire>>generate(ArrayDeque::new).limit(like.length()).toList();
  }

  public static Word sum(List<Word> words) {
    var terms = new Columns(words.get(0));
    for (Word word : words) {
      for (int place = 0; place < word.length(); place++) {
        terms.add(place, word.digit(place));
      }
    }
    return terms.total();
  }

  /** It goes column by column, so that a wide product needs few of its terms at a time. */
  public static Word multiply(Word a, Word b) {
    var terms = new Columns(a);
    Radix radix = a.radix();
    for (int place = 0; place < a.length(); place++) {
      for (int i = 0; i <= place; i++) {
        Wire u = a.digit(i), v = b.digit(place - i);
        terms.add(place, radix.map(u, v, (x, y) -> x * y % radix.base));
        terms.add(place + 1, radix.map(u, v, (x, y) -> x * y / radix.base));
      }
    }
    return terms.total();
  }

  private void add(int place, Wire digit) {
    if (place < columns.size() && digit.largest() > 0) {
      columns.get(place).add(digit);
    }
  }

  private Word total() {
    Columns terms = this;
    while (terms.height() > 2) {
      terms = terms.compress();
    }
    return Addition.add(terms.takeRow(), terms.takeRow());
  }

  private int height() {
    return columns.stream().mapToInt(Deque::size).max().orElseThrow();
  }

  private Word takeRow() {
    return like.withDigits(
        i -> columns.get(i).isEmpty() ? Wire.ZERO : columns.get(i).remove());
  }

  /**
   * One layer, in which each group of terms becomes a digit and a carry. Only the last layer takes
   * groups that are not full, and then every one that a carry would make too high.
   */
  private Columns compress() {
    int full = radix.base + 1, capacity = radix.base * radix.base - 1;
    boolean last = height() <= full;
    var next = new Columns(like);
    for (int place = 0; place < columns.size(); place++) {
      Deque<Wire> column = columns.get(place), result = next.columns.get(place);
      while (column.size() >= (last ? Math.max(2, 3 - result.size()) : full)) {
        Wire sum = radix.takeSum(column, 3, capacity);
        next.add(place, radix.low(sum));
        next.add(place + 1, radix.high(sum));
      }
      result.addAll(column);
    }
    return next;
  }
}
