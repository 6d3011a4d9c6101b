package org.polyring.ir.internal.netlist;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.List;

/**
 * A table of words, which a weighted sum of words looks up. Outside its entries it has zeros.
 *
 * @param entries read as unsigned, each within the width
 */
public record WordTable(int width, List<BigInteger> entries) {
  /** What one bootstrap looks up. */
  private static final int PAGE = Sum.LARGEST + 1;

  private static final int PAGE_BITS = Integer.numberOfTrailingZeros(PAGE);

  public Word lookUp(Words on, List<Word> inputs, List<Long> weights) {
    BigInteger reach = ZERO;
    for (int i = 0; i < inputs.size(); i++) {
      reach = reach.add(
          inputs.get(i).reach().multiply(BigInteger.valueOf(weights.get(i)).abs()));
    }
    if (reach.bitLength() <= PAGE_BITS && weights.stream().allMatch(weight -> weight >= 0)) {
      Sum index = Sum.of(0);
      for (int i = 0; i < inputs.size(); i++) {
        index = index.plus(weights.get(i).intValue(), inputs.get(i).low(PAGE_BITS));
      }
      return page(on, index, 0);
    }
    // With one more bit, a negative sum lies past every entry.
    int bits = Math.max(PAGE_BITS, reach.max(BigInteger.valueOf(entries.size())).bitLength()) + 1;
    on.op()
        .require(bits <= Word.MAX_WIDTH, "makes a sum past the limit of %s bits", Word.MAX_WIDTH);
    Word index = Word.constant(bits, ZERO);
    for (int i = 0; i < inputs.size(); i++) {
      Word weight = Word.constant(bits, BigInteger.valueOf(weights.get(i)));
      index = on.add(index, on.multiply(on.cast(inputs.get(i), bits, false), weight));
    }
    return byPages(on, index);
  }

  private Word byPages(Words on, Word index) {
    Word number = on.shiftRight(index, PAGE_BITS, false);
    Word result = Word.constant(width, ZERO);
    for (int first = 0; first < entries.size(); first += PAGE) {
      Word own = Word.constant(index.width(), BigInteger.valueOf(first / PAGE));
      result = on.select(
          on.compare(Predicate.EQ, number, own), page(on, index.low(PAGE_BITS), first), result);
    }
    return result;
  }

  private Word page(Words on, Sum index, int first) {
    List<BigInteger> page = entries.subList(first, Math.min(entries.size(), first + PAGE));
    return Word.of(width, page.stream().reduce(ZERO, BigInteger::max), digit -> on.netlist()
        .lookUp(on.op(), index, x -> x < page.size() ? Word.digit(page.get(x), digit) : 0));
  }
}
