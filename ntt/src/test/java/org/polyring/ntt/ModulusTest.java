package org.polyring.ntt;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.polyring.ntt.Oracle.big;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.polyring.ntt.internal.Reducer;
import org.polyring.ntt.internal.elementwise.Combination;

class ModulusTest {
  /** Two vectors of any width, and a scalar tail. */
  private static final int N = 19;

  /** Three arrays of residues, and one of any values. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Operands(long q, long[] a, long[] b, long[] c, long[] signed) {
    @Override
    public String toString() {
      return Arrays.deepToString(new long[][] {a, b, c, signed}) + " modulo " + q;
    }
  }

  @Provide
  Arbitrary<Operands> operands() {
    return Generators.moduli().flatMap(q -> {
      Arbitrary<long[]> residues = Generators.residues(q, N);
      return Combinators.combine(
              residues, residues, residues, Generators.array(Generators.signed(q), N))
          .as((a, b, c, signed) -> new Operands(q, a, b, c, signed));
    });
  }

  private static void check(long q, IntFunction<BigInteger> expected, Consumer<long[]> operation) {
    long[] out = new long[N];
    Arrays.fill(out, -1);
    operation.accept(out);
    long[] reduced = IntStream.range(0, N)
        .mapToLong(j -> expected.apply(j).mod(big(q)).longValue())
        .toArray();
    assertArrayEquals(reduced, out, "modulo " + q);
  }

  @Property(tries = 600, seed = "1", edgeCases = EdgeCasesMode.NONE)
  void arithmeticIsExactAtEveryWidth(@ForAll("operands") Operands given) {
    long q = given.q, w = given.signed[0];
    long[] a = given.a, b = given.b, c = given.c;
    Modulus m = Modulus.of(q);
    IntFunction<BigInteger> product = j -> big(a[j]).multiply(big(b[j]));
    IntFunction<BigInteger> scaled = j -> big(a[j]).multiply(big(w));
    check(q, j -> big(a[j]).add(big(b[j])), out -> m.add(a, b, out));
    check(q, j -> big(a[j]).subtract(big(b[j])), out -> m.subtract(a, b, out));
    check(q, j -> big(-a[j]), out -> m.negate(a, out));
    check(q, product, out -> m.multiply(a, b, out));
    check(q, j -> product.apply(j).add(big(c[j])), out -> m.multiplyAdd(a, b, c, out));
    check(q, j -> big(c[j]).subtract(product.apply(j)), out -> m.multiplySubtract(a, b, c, out));
    check(q, scaled, out -> m.multiply(a, w, out));
    check(q, j -> scaled.apply(j).add(big(c[j])), out -> m.multiplyAdd(a, w, c, out));
    check(
        q,
        j -> product.apply(j).add(big(c[j])),
        out -> Arrays.setAll(out, j -> m.multiplyAdd(a[j], b[j], c[j])));
    check(
        q,
        j -> big(-a[j]).subtract(big(b[j])),
        out -> Arrays.setAll(out, j -> m.subtract(m.negate(a[j]), b[j])));
    check(q, j -> big(a[j]).pow(j), out -> Arrays.setAll(out, j -> m.power(a[j], j)));
    assertEquals(a[0] > q / 2 ? a[0] - q : a[0], m.center(a[0]));
  }

  @Property(tries = 400, seed = "2", edgeCases = EdgeCasesMode.NONE)
  void reducesEveryLong(@ForAll("operands") Operands given) {
    long q = given.q;
    long[] a = given.signed;
    Modulus m = Modulus.of(q);
    check(q, j -> big(a[j]), out -> m.reduce(a, out));
    check(q, j -> big(a[j]), out -> Arrays.setAll(out, j -> m.reduce(a[j])));
    check(
        q,
        j -> new BigInteger(Long.toUnsignedString(a[j])),
        out -> Arrays.setAll(out, j -> m.reduceUnsigned(a[j])));
  }

  /** Rows repeat, so that their extremes add up. */
  @Property(tries = 320, seed = "3", edgeCases = EdgeCasesMode.NONE)
  void longSumsDoNotOverflow(
      @ForAll("operands") Operands given,
      @ForAll @IntRange(min = 1, max = 40) int count,
      @ForAll @IntRange(max = 5) int width) {
    long q = given.q, constant = given.signed[0];
    long bound =
        new long[] {q, 1L << 50, (1L << 50) + 1, 1L << 51, (1L << 51) + 1, Long.MAX_VALUE}[width];
    long[] wide = Arrays.stream(given.signed).map(x -> Math.floorMod(x, bound)).toArray();
    long[][] a = new long[count][], b = new long[count][], rows = new long[count][];
    Arrays.fill(a, given.a);
    Arrays.setAll(b, i -> i % 5 == 1 ? given.c : given.b);
    Arrays.setAll(rows, i -> i % 5 == 1 && q <= bound ? given.a : wide);
    long[] weights = IntStream.range(0, count).mapToLong(i -> given.c[i % N]).toArray();
    check(q, j -> big(a[0][j]).add(big(constant)), out -> Combination.of(
            q, new long[] {1}, constant, q)
        .apply(a, out, N));
    check(q, j -> sum(count, i -> big(a[i][j]).multiply(big(b[i][j]))), out -> Modulus.of(q)
        .innerProduct(a, b, count, out));
    check(
        q,
        j -> sum(count, i -> big(rows[i][j]).multiply(big(weights[i]))).add(big(constant)),
        out -> Combination.of(q, weights, constant, bound).apply(rows, out, N));
  }

  /** Sums of three products reach the ends of their range only if each term is at an end of its. */
  @Example
  void sumsOfThreeAtTheirExtremes() {
    Random random = new Random(5);
    for (int trial = 0, count = 7; trial < 12; trial++) {
      int length = trial < 2 ? 17_001 : 2500; // The first sums span two blocks.
      long q = (1L << 50) - (trial % 2 == 0 ? trial / 2 : random.nextInt(1 << 30));
      Modulus m = Modulus.of(q);
      long[][] a = new long[count][], b = new long[count][];
      Arrays.setAll(a, i -> nearEnds(random, length, q));
      Arrays.setAll(b, i -> nearEnds(random, length, q));
      long[] weights = new long[count], products = new long[length], multiples = new long[length];
      long side = trial % 4 < 2 ? -1 : 1;
      Arrays.setAll(weights, i -> q / 2 + side * (1 + random.nextInt(1 << 20)));
      m.innerProduct(a, b, count, products);
      Combination.of(q, weights, 0, q).apply(a, multiples, length);
      for (int at = 0; at < length; at++) {
        int j = at;
        assertEquals(
            sum(count, i -> big(a[i][j]).multiply(big(b[i][j]))).mod(big(q)), big(products[j]));
        assertEquals(
            sum(count, i -> big(a[i][j]).multiply(big(weights[i]))).mod(big(q)), big(multiples[j]));
      }
    }
  }

  private static long[] nearEnds(Random random, int length, long q) {
    return random
        .longs(length, 0, 1 << 30)
        .map(inset -> random.nextInt(3) > 0 ? q - 1 - inset : inset)
        .toArray();
  }

  private static BigInteger sum(int count, IntFunction<BigInteger> term) {
    return IntStream.range(0, count).mapToObj(term).reduce(BigInteger.ZERO, BigInteger::add);
  }

  @Property(tries = 200, seed = "4", edgeCases = EdgeCasesMode.NONE)
  void reducesEveryBigInteger(
      @ForAll("operands") Operands given, @ForAll @IntRange(min = 1, max = 4) int words) {
    BigInteger x = Arrays.stream(given.signed, 0, words)
        .mapToObj(Oracle::big)
        .reduce(BigInteger.ZERO, (high, low) -> high.shiftLeft(Long.SIZE).add(low));
    assertEquals(x.mod(big(given.q)).longValue(), new Reducer(given.q).reduce(x));
  }

  @Example
  void isAValue() {
    assertEquals(Modulus.of(17), Modulus.of(17));
    assertEquals(Modulus.of(17).hashCode(), Modulus.of(17).hashCode());
    assertNotEquals(Modulus.of(17), Modulus.of(19));
    assertEquals("Modulus[17]", Modulus.of(17).toString());
  }

  @Example
  void knownTraps() {
    assertArrayEquals(
        new long[9],
        Modulus.of(5)
            .innerProduct(
                new long[0][], new long[0][], 0, LongStream.range(0, 9).toArray()));
    assertEquals(8, Modulus.of(241).multiplyAdd(238, 238, 240));
    assertEquals(12288, Modulus.of(12289).subtract(0, 1));
    assertEquals(33, Modulus.of(97).reduce((1L << 53) + 1));
    assertEquals(3, Modulus.of(5).inverse(97));
    long q = 4611686018427387761L;
    long[][] rows = new long[17][];
    Arrays.fill(rows, new long[] {q - 1});
    long[] out = new long[1];
    Modulus.of(q).innerProduct(rows, rows, 17, out);
    assertEquals(17, out[0]);
  }

  @Example
  void callsReturnOut() {
    Modulus m = Modulus.of(17);
    NttPlan plan = NttPlan.of(2, 17);
    long[] a = {1, 2}, out = new long[2];
    long[][] rows = {a};
    Stream.of(
            m.reduce(a, out),
            m.center(a, out),
            m.add(a, a, out),
            m.subtract(a, a, out),
            m.negate(a, out),
            m.multiply(a, a, out),
            m.multiply(a, 3, out),
            m.multiplyAdd(a, a, a, out),
            m.multiplyAdd(a, 3, a, out),
            m.multiplySubtract(a, a, a, out),
            m.innerProduct(rows, rows, 1, out),
            plan.forward(a, out),
            plan.inverse(a, out),
            plan.multiply(a, a, out))
        .forEach(result -> assertSame(out, result));
  }

  @Example
  void refusesBadArguments() {
    Modulus m = Modulus.of(15);
    long[] row = {1, 2};
    assertThrows(IllegalArgumentException.class, () -> Modulus.of(0));
    assertThrows(IllegalArgumentException.class, () -> m.inverse(5));
    assertThrows(IllegalArgumentException.class, () -> m.power(2, -1));
    assertThrows(IllegalArgumentException.class, () -> m.add(row, new long[3], row));
    assertThrows(
        IllegalArgumentException.class,
        () -> m.innerProduct(new long[][] {row}, new long[][] {row}, 1, row));
    assertThrows(IllegalArgumentException.class, () -> m.reduce(new long[3], row));
    assertThrows(AssertionError.class, () -> m.negate(new long[] {0, 15}, row));
    assertThrows(AssertionError.class, () -> m.negate(new long[] {-1, 0}, row));
    assertArrayEquals(new long[] {1, 2}, row);
  }
}
