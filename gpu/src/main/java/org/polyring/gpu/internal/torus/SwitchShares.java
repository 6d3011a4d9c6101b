package org.polyring.gpu.internal.torus;

import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;
import org.polyring.schemes.internal.lookup.LookupEngine;

/**
 * The first half of the key switch of {@link LookupEngine}: for each stretch of a mask, its digits times
 * their rows of the key. Many stretches keep a card busy with one ciphertext, and a workgroup reads each row
 * once for several ciphertexts. A word of a row or a share holds two entries of 32 bits.
 *
 * <p>The first axis runs over groups of ciphertexts and then over stretches, and the second over a row. The
 * arguments are those that {@link Body} declares.
 */
record SwitchShares(int baseBits, int levels, int modulusBits) implements Kernel {
  /** The ciphertexts of a workgroup. */
  static final int GROUP = 8;

  /** The words of each mask that a workgroup decomposes at once, one in each thread. */
  private static final int STRIPE = 16;

  /** The words of a row that a workgroup takes, and so its threads. */
  static final int WIDTH = GROUP * STRIPE;

  /** The words of a mask that one share covers. */
  static final int STRETCH = 8 * STRIPE;

  /** A row of the key as the kernel reads it. */
  static long[] packed(int[] row) {
    long[] words = new long[(row.length + 1) / 2];
    for (int j = 0; j < row.length; j++) {
      words[j / 2] |= Integer.toUnsignedLong(row[j]) << (j % 2 * Integer.SIZE);
    }
    return words;
  }

  int workgroupBytes() {
    return WIDTH * levels * Long.BYTES;
  }

  @Override
  public String label() {
    return "LWE key switch";
  }

  @Override
  public int threads(int logDegree) {
    return WIDTH;
  }

  @Override
  public void write(Shader shader) {
    new Body(shader).write();
  }

  private final class Body {
    private final Shader shader;
    private final U32 count, stretches, maskWords, firstWord, rowWords;
    private final Words in, shares, digits;
    private final Table rows;

    Body(Shader shader) {
      Arguments arguments = shader.arguments();
      this.shader = shader;
      count = arguments.number();
      stretches = arguments.number();
      maskWords = arguments.number();
      firstWord = arguments.number(); // Those before it are not switched.
      rowWords = arguments.number();
      in = arguments.data();
      rows = arguments.table();
      shares = arguments.data();
      digits = shader.sharedWords(WIDTH * levels);
    }

    void write() {
      U32 group = shader.group(0).dividedBy(stretches), first = group.times(GROUP);
      U32 stretch = shader.group(0).minus(group.times(stretches));
      U32 column = shader.group(1).times(WIDTH).plus(shader.thread());
      Words sums = shader.privateWords(GROUP);
      for (int c = 0; c < GROUP; c++) {
        sums.set(c, shader.u64(0));
      }
      shader.loop(shader.u32(STRETCH / STRIPE), stripe -> {
        U32 start = stretch.times(STRETCH).plus(stripe.times(STRIPE));
        decompose(first, start);
        shader.barrier();
        shader.when(column.isBelow(rowWords), () -> addRows(sums, start, column));
        shader.barrier();
      });
      shader.when(column.isBelow(rowWords), () -> {
        for (int c = 0; c < GROUP; c++) {
          U32 own = first.plus(c);
          U64 sum = sums.get(c);
          shader.when(
              own.isBelow(count),
              () ->
                  shares.set(own.times(stretches).plus(stretch).times(rowWords).plus(column), sum));
        }
      });
    }

    /** As {@code Gadget} does with balanced ties. A thread past the end redoes the last word, which nobody reads. */
    private void decompose(U32 firstCiphertext, U32 start) {
      U32 c = shader.thread().and(GROUP - 1),
          i = shader.thread().shiftRight(Integer.numberOfTrailingZeros(GROUP));
      U32 word = firstCiphertext
          .plus(c)
          .min(count.minus(1))
          .times(maskWords.plus(1))
          .plus(firstWord.plus(start).plus(i).min(maskWords));
      U64 x = in.get(word).shiftRightSigned(Long.SIZE - modulusBits),
          down = x.shiftRight(Long.SIZE - 1);
      int dropped = Math.max(0, modulusBits - baseBits * levels);
      long halves = 1L << dropped >>> 1, units = dropped > 0 ? 1 : 0, half = 1L << (baseBits - 1);
      for (int level = 0; level < levels - 1; level++) {
        units += 1L << (dropped + level * baseBits);
        halves += half << (dropped + level * baseBits);
      }
      U64 rounded = x.plus(halves).minus(down.times(units));
      for (int level = 0; level < levels; level++) {
        U64 field = rounded.shiftRightSigned(dropped + level * baseBits);
        digits.set(
            i.times(levels).plus(level).times(GROUP).plus(c),
            level == levels - 1 ? field : field.and(2 * half - 1).minus(half).plus(down));
      }
    }

    private void addRows(Words sums, U32 start, U32 column) {
      U32 switched = maskWords.minus(firstWord);
      U32 words = switched.minus(start.min(switched)).min(shader.u32(STRIPE));
      shader.loop(words.times(levels), row -> {
        U64 entries = rows.word(start.times(levels).plus(row).times(rowWords).plus(column));
        for (int c = 0; c < GROUP; c++) {
          U32 digit = digits.get(row.times(GROUP).plus(c)).narrowed();
          U64 sum = sums.get(c);
          U32 low = sum.narrowed().plus(digit.times(entries.narrowed()));
          U32 high =
              sum.highHalf().narrowed().plus(digit.times(entries.highHalf().narrowed()));
          sums.set(c, high.widened().shiftLeft(Integer.SIZE).plus(low.widened()));
        }
      });
    }
  }
}
