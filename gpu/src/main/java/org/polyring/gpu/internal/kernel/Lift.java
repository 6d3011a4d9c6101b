package org.polyring.gpu.internal.kernel;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.field.Field;
import org.polyring.gpu.internal.field.Prime;
import org.polyring.gpu.internal.field.Residue;
import org.polyring.gpu.internal.field.Sums;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;

/**
 * The second half of an exact basis extension: from the digits of a group to {@code after·[before·x]} in
 * other limbs. It is a {@link Source}, so it is computed where the transform reads it.
 *
 * @param targets the limbs to lift to, for each group from the first one on. They lie end to end.
 */
public record Lift(MixedRadix digits, int firstGroup, List<Basis> targets, BigInteger after) {
  /** A target's record: where its digits start, how many they are, a constant, and a factor for each. */
  private static final int FIRST = 0, COUNT = 1, CONSTANT = 2, FACTORS = 4;

  /** The words of a record. */
  public int recordWords() {
    return FACTORS + 2 * digits.groupLimbs();
  }

  /** For a device with this arithmetic for narrow primes. */
  public long[] table(Arithmetic narrow) {
    LongStream.Builder table = LongStream.builder();
    for (int i = 0; i < targets.size(); i++) {
      int group = firstGroup + i, count = digits.group(group).limbs();
      List<BigInteger> places = digits.places(group);
      BigInteger constant = places.get(count).shiftRight(1).negate().multiply(after);
      for (Prime prime : targets.get(i).primes()) {
        table
            .add(digits.firstLimb(group))
            .add(count)
            .add(prime.residue(constant))
            .add(0);
        for (int j = 0; j < digits.groupLimbs(); j++) {
          long weight = j < count ? prime.residue(places.get(j).multiply(after)) : 0;
          LongStream.of(narrow.of(prime).factor(prime, weight)).forEach(table);
        }
      }
    }
    return table.build().toArray();
  }

  /** Declares the table, the words of a record, and the digits. */
  static Source.Reader declare(Shader shader, boolean wide) {
    Table table = shader.arguments().table();
    Table record = table.from(shader.group(1).times(shader.arguments().number()));
    Rows rows = Rows.of(shader);
    return tile -> {
      Field field = tile.field;
      U32 first = record.number(FIRST);
      List<Residue> sums = Sums.of(shader, field, Tile.REGISTERS, record.number(COUNT), j -> {
        Field.Factor place = field.factor(record.from(FACTORS), j);
        return tile.words(rows, tile.place().inLimb(first.plus(j))).stream()
            .map(digit -> place.times(field.enterForeign(digit, wide)))
            .toList();
      });
      Residue constant = field.enter(record.word(CONSTANT));
      return sums.stream().map(sum -> field.plus(sum, constant)).toList();
    };
  }
}
