package org.polyring.spark;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.spark.SparkSchemeTest.assertFails;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Range;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;

/** A query is right or refused, and its cells tell no more of a plain column than a coarse size. */
class RangesTest {
  private static final SparkSession SPARK = LocalSpark.session();

  /** A key's owner, whose SQL functions begin with {@code he_}. */
  private static final class Owner<C extends Ciphertext, V> implements AutoCloseable {
    final SecretKey secret;
    final SparkScheme<C, V> he;

    Owner(Scheme<C, V> scheme) {
      secret = scheme.newSecretKey();
      he = SparkScheme.of(
          SPARK, scheme, secret.publicKey(), secret.evaluationKeys(KeyRequest.multiplication()));
      he.register(SPARK, "he_");
    }

    C query(String sql) {
      return he.read(SPARK.sql(sql).head().getAs(0));
    }

    void assertStartsWith(C ciphertext, double... expected) {
      V slots = he.scheme().decrypt(ciphertext, secret);
      double[] values = slots instanceof long[] integers
          ? Arrays.stream(integers).asDoubleStream().toArray()
          : (double[]) slots;
      assertArrayEquals(expected, Arrays.copyOf(values, expected.length), 1e-2);
    }

    void assertGives(String sql, double... expected) {
      assertStartsWith(query(sql), expected);
    }

    @Override
    public void close() {
      he.close();
      secret.close();
    }
  }

  static Stream<Scheme<?, ?>> defaults() {
    return Stream.of(
        Bgv.of(BgvParameters.builder().build()),
        Bfv.of(BfvParameters.builder().build()),
        Ckks.of(CkksParameters.builder().build()));
  }

  static Stream<Scheme<?, ?>> toys() {
    return Stream.of(
        Bgv.of(BgvParameters.builder().insecureDegree(64).build()),
        Bfv.of(BfvParameters.builder().insecureDegree(64).build()),
        Ckks.of(CkksParameters.builder().insecureDegree(64).build()));
  }

  @ParameterizedTest
  @MethodSource("defaults")
  void theSquaresOfOneToTwentyAddUp(Scheme<?, ?> scheme) {
    try (var owner = new Owner<>(scheme)) {
      owner.assertGives(
          "SELECT he_sum(he_multiply(x, x)) FROM (SELECT he_encrypt(id) x FROM range(1, 21, 1, 2))",
          2870);
    }
  }

  /** A cell that has counted 250 rows stands for them 400 times, with their range and their noise. */
  @ParameterizedTest
  @MethodSource("defaults")
  <C extends Ciphertext, V> void aCountReachesOneHundredThousand(Scheme<C, V> scheme) {
    try (var owner = new Owner<>(scheme)) {
      C part = owner.query("SELECT he_sum(x) FROM (SELECT he_encrypt(1) x FROM range(250))");
      Column count = owner.he.sum(lit(owner.he.write(part)));
      byte[] cell = SPARK.range(400).agg(count).head().getAs(0);
      owner.assertStartsWith(owner.he.read(cell), 100_000);
    }
  }

  @Test
  void aValuePastANamedModulusIsRefused() {
    try (var owner = new Owner<>(Bgv.of(
        BgvParameters.builder().insecureDegree(64).plaintextModulus(65537).build()))) {
      assertFails("raise plaintextModulus", () -> owner.query("SELECT he_encrypt(100000)"));
      owner.assertGives("SELECT he_encrypt(pmod(100000, 65537))", 34_463);
    }
  }

  @ParameterizedTest
  @MethodSource("toys")
  void valuesAreSignedAndNumbersMeetOnlyTheUsedSlots(Scheme<?, ?> scheme) {
    try (var owner = new Owner<>(scheme)) {
      owner.assertGives("SELECT he_subtract(he_encrypt(3), he_encrypt(5))", -2, -2);
      owner.assertGives("SELECT he_multiply(he_encrypt(array(250, -3)), -400)", -100_000, 1200, 0);
      owner.assertGives("SELECT he_add(he_encrypt(array(1, 2)), 10)", 11, 12, 0);
      owner.assertGives("SELECT he_subtract(he_encrypt(array(1, 2)), 10)", -9, -8, 0);
      owner.assertGives("SELECT he_subtract(10, he_encrypt(array(1, 2)))", 9, 8, 0);
    }
  }

  @ParameterizedTest
  @MethodSource("toys")
  void aColumnMayHaveARangeOfItsOwn(Scheme<?, ?> scheme) {
    try (var owner = new Owner<>(scheme)) {
      assertFails("outside the range [-256, 256]", () -> owner.query("SELECT he_encrypt(100000)"));
      owner.assertGives("SELECT he_encrypt_within(100000, 0, 1e6)", 100_000);
      assertFails(
          "outside the range [0, 1]", () -> owner.query("SELECT he_encrypt_within(2, 0, 1)"));
      assertFails("must be a number", () -> owner.query("SELECT he_encrypt_within(1, 0, '1')"));

      Column x = owner.he.encrypt(expr("array(7)"), 0, 10);
      var row = SPARK.range(1).select(x, owner.he.assume(x, 5, 8)).head();
      assertEquals(new Range(0, 10), owner.he.read(row.getAs(0)).range());
      assertEquals(new Range(5, 8), owner.he.read(row.getAs(1)).range());
    }
  }

  @Test
  void aSumThatCouldWrapIsRefusedUntilItsTermsHaveARange() {
    try (var owner =
        new Owner<>(Bfv.of(BfvParameters.builder().insecureDegree(64).build()))) {
      String sum = "SELECT he_sum(%s) FROM (SELECT he_encrypt(id %% 2) x FROM range(3000))";
      assertFails("the values could reach", () -> owner.query(sum.formatted("he_multiply(x, x)")));
      owner.assertGives(sum.formatted("he_assume(he_multiply(x, x), 0, 1)"), 1500);
    }
  }

  @ParameterizedTest
  @MethodSource("toys")
  void cellsLookAlikeForPlainOperandsOfOneSize(Scheme<?, ?> scheme) {
    try (var owner = new Owner<>(scheme)) {
      for (String formula : List.of(
          "he_multiply(x, id)",
          "he_add(x, id)",
          "he_subtract(id, x)",
          "he_add(x, array(id, 128 - id))")) {
        assertLookAlike(owner, formula, "range(65, 129)");
      }
      assertLookAlike(owner, "he_multiply(x, id)", "range(-1, 2)");
    }
  }

  @Test
  void cellsDoNotTellWholeFactorsFromFractions() {
    try (var owner =
        new Owner<>(Ckks.of(CkksParameters.builder().insecureDegree(64).build()))) {
      for (String factor : List.of("id / 8", "id * 0.125", "array(id / 8, 1)")) {
        assertLookAlike(owner, "he_multiply(x, " + factor + ")", "range(65, 129)");
      }
      assertLookAlike(owner, "he_add(x, id / 128)", "range(65, 129)");
      owner.assertGives("SELECT he_multiply(he_encrypt(3), 2.0)", 6);
      String twice = "SELECT he_multiply(he_multiply(he_encrypt(3), 0.5), %s)";
      assertFails("cast a column", () -> owner.query(twice.formatted("2.0")));
      owner.assertGives(twice.formatted("cast(2.0 AS int)"), 3);
    }
  }

  /** The rows' cells agree in every field that is in the clear. */
  private static <C extends Ciphertext> void assertLookAlike(
      Owner<C, ?> owner, String formula, String rows) {
    List<List<?>> headers = SPARK
        .sql("SELECT id, he_encrypt(array(1, 2)) x FROM " + rows)
        .select(expr(formula))
        .collectAsList()
        .stream()
        .map(row -> owner.he.read(row.getAs(0)))
        .<List<?>>map(c -> List.of(c.level(), c.scale(), c.noise(), c.range(), c.length()))
        .distinct()
        .toList();
    assertEquals(1, headers.size(), () -> formula + " gives " + headers);
  }
}
