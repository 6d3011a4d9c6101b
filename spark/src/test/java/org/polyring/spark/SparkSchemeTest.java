package org.polyring.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import scala.jdk.javaapi.CollectionConverters;

class SparkSchemeTest {
  private static final SparkSession SPARK = LocalSpark.session();
  private static final Bgv BGV = bgv(64);
  private static final SecretKey SECRET = BGV.newSecretKey();
  private static final SparkScheme<BgvCiphertext, long[]> HE = SparkScheme.of(
      SPARK,
      BGV,
      SECRET.publicKey(),
      SECRET.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.rotations(1))));

  private static Bgv bgv(int degree) {
    return Bgv.of(BgvParameters.builder()
        .insecureDegree(degree)
        .depth(2)
        .plaintextModulus(257)
        .additions(1000)
        .build());
  }

  private static byte[] encrypted(long... slots) {
    return HE.write(BGV.encrypt(slots, SECRET));
  }

  /** The first three slots of each cell. */
  private static List<String> decrypted(Row row) {
    return IntStream.range(0, row.size())
        .mapToObj(i -> row.isNullAt(i)
            ? "null"
            : Arrays.toString(Arrays.copyOf(BGV.decrypt(HE.read(row.getAs(i)), SECRET), 3)))
        .toList();
  }

  private static Dataset<Row> table(String schema, Row... rows) {
    return SPARK.createDataFrame(List.of(rows), StructType.fromDDL(schema));
  }

  @Test
  void columnsCompute() {
    Column x = col("x");
    Column y = col("y");
    List<Row> rows = SPARK
        .range(0, 2, 1, 1)
        .select(
            HE.encrypt(expr("if(id = 0, array(1, 2, 3), null)")).as("x"),
            HE.encrypt(lit(10L)).as("y"))
        .select(
            HE.add(x, y),
            HE.subtract(y, x),
            HE.multiply(x, y),
            HE.multiply(x, expr("array(2, 0, -1)")),
            HE.subtract(lit(5), x),
            HE.multiply(lit(-100), x),
            HE.rotate(x, 1),
            HE.map((on, row) -> on.add(on.multiply(row.get(0), row.get(0)), row.get(1)), x, y))
        .collectAsList();
    assertEquals(
        List.of(
            "[11, 12, 13]",
            "[9, 8, 7]",
            "[10, 20, 30]",
            "[2, 0, 254]",
            "[4, 3, 2]",
            "[157, 57, 214]",
            "[2, 3, 0]",
            "[11, 14, 19]"),
        decrypted(rows.get(0)));
    assertEquals(List.of("null"), decrypted(rows.get(1)).stream().distinct().toList());
  }

  @Test
  void eachUseOfARandomFunctionDrawsAnewAndIsDrawnOnce() {
    PublicKey key = SECRET.publicKey();
    Column fresh = HE.map((on, row) -> on.rerandomize(row.get(0), key), lit(encrypted(7)));
    Row row = SPARK
        .range(0, 1, 1, 1)
        .select(fresh.as("a"), fresh.as("b"))
        .select("a", "a", "b")
        .head();
    assertEquals(List.of("[7, 0, 0]", "[7, 0, 0]", "[7, 0, 0]"), decrypted(row));
    assertArrayEquals(row.<byte[]>getAs(0), row.<byte[]>getAs(1));
    assertFalse(Arrays.equals(row.<byte[]>getAs(0), row.<byte[]>getAs(2)));
  }

  /** Past 128 groups Spark sorts, and then writes and merges partial sums within a task too. */
  @Test
  void sqlSumsGroupsOfMixedLevelsAndSkipsNulls() {
    HE.register(SPARK, "he_");
    List<Row> rows = SPARK.sql("""
            SELECT he_sum(if(id < 600, x, he_multiply(x, x))), g FROM (
              SELECT id, id % 150 AS g,
                he_encrypt(if(id % 150 = 0 OR id = 1, null, array(1, id % 150))) AS x
              FROM range(0, 750, 1, 2))
            GROUP BY g""").collectAsList();
    assertEquals(150, rows.size());
    for (Row row : rows) {
      long g = row.getLong(1);
      long count = g == 1 ? 3 : 4;
      assertEquals(
          g == 0 ? "null" : "[%s, %s, 0]".formatted(count + 1, (count * g + g * g) % 257),
          decrypted(RowFactory.create(row.get(0))).get(0));
    }
    assertThrows(IllegalArgumentException.class, () -> HE.register(SPARK, ""));
  }

  @Test
  void theSumOfNoRowsIsNull() {
    assertNull(table("x binary").agg(HE.sum(col("x"))).head().get(0));
  }

  @Test
  void ckksTakesAnyNumbers() {
    Ckks ckks = Ckks.of(
        CkksParameters.builder().insecureDegree(64).depth(1).scaleBits(40).build());
    try (SecretKey secret = ckks.newSecretKey();
        var he = SparkScheme.of(SPARK, ckks, secret.publicKey())) {
      Column product = he.multiply(he.encrypt(expr("array(0.5, -0.25)")), lit(0.5f));
      byte[] cell = SPARK.range(1).select(product).head().getAs(0);
      assertArrayEquals(
          new double[] {0.25, -0.125, 0},
          Arrays.copyOf(ckks.decrypt(he.read(cell), secret), 3),
          1e-6);
    }
  }

  @Test
  void aFactorCostsWhatItsResidueDoesWhateverItsType() {
    var server = new Server<>(BGV, SECRET.publicKey(), null);
    byte[] x = encrypted(5, 1);
    var negated = HE.evaluator().negate(HE.read(x));
    for (Number factor :
        List.<Number>of((short) -1, 256, (257L << 50) - 1, new BigDecimal("256.0"))) {
      var product = (BgvCiphertext) Arithmetic.MULTIPLY.apply(server, factor, x);
      assertArrayEquals(BGV.decrypt(negated, SECRET), BGV.decrypt(product, SECRET));
      assertEquals(negated.noiseBudget(), product.noiseBudget(), 1e-6);
    }
    assertFails("floating-point", () -> Arithmetic.MULTIPLY.apply(server, x, 0.5));
    assertFails("binary column", () -> Arithmetic.ADD.apply(server, 1, 2));
  }

  @Test
  void aJobAfterCloseSaysSo() {
    var he = SparkScheme.of(SPARK, BGV, SECRET.publicKey());
    he.close();
    he.close();
    assertFails(
        "they were closed", () -> SPARK.range(1).select(he.encrypt(col("id"))).head());
  }

  @Test
  void aBadCellFailsTheJobAndSaysWhy() {
    byte[] foreign = Cells.bytes(BGV.encrypt(new long[] {1}, BGV.newSecretKey()));
    Dataset<Row> table = table("x binary", RowFactory.create((Object) foreign));
    assertFails("under the secret key", () -> table.agg(HE.sum(col("x"))).head());
  }

  @Test
  void aCellIsOneWholeCiphertextOfTheseParameters() {
    byte[] good = encrypted(1);
    byte[] flipped = good.clone();
    flipped[good.length - 9] ^= 1;
    Bgv other = bgv(32);
    assertFails("corrupt", () -> HE.read(flipped));
    assertFails("truncated", () -> HE.read(Arrays.copyOf(good, good.length - 1)));
    assertFails("truncated", () -> HE.read(new byte[0]));
    assertFails("1 more bytes", () -> HE.read(Arrays.copyOf(good, good.length + 1)));
    assertFails(
        "parameters", () -> HE.read(Cells.bytes(other.encrypt(new long[1], other.newSecretKey()))));
  }

  @Test
  void plainCellsAreNeverRoundedOrGuessed() {
    var withNull = CollectionConverters.asScala(Arrays.asList(1, null));
    assertFails("slot 1 is null", () -> Cells.plaintext(withNull, BGV));
    assertFails("floating-point", () -> Cells.plaintext(1.0, BGV));
    assertFails("no integer", () -> Cells.plaintext(new BigDecimal("1.5"), BGV));
    assertFails("found a String", () -> Cells.plaintext("1", BGV));
    assertFails("step", () -> Cells.step(1L << 32));
  }

  @Test
  void keysMustBelongTogether() {
    var keys = BGV.newSecretKey().evaluationKeys(KeyRequest.none());
    assertFails("evaluation keys", () -> SparkScheme.of(SPARK, BGV, SECRET.publicKey(), keys));
    assertFails("the public key has", () -> SparkScheme.of(SPARK, bgv(32), SECRET.publicKey()));
  }

  @Test
  void aFunctionThatHoldsASecretKeyIsRefused() {
    List<SecretKey> held = List.of(SECRET);
    Bgv bgv = BGV;
    assertFails(
        "holds a secret key",
        () -> HE.map((on, row) -> bgv.encrypt(new long[1], held.get(0)), col("x")));
    assertEquals(7, BGV.decrypt(HE.read(encrypted(7)), SECRET)[0], "the driver's key is not wiped");
  }

  static void assertFails(String words, Executable job) {
    Throwable thrown = assertThrows(Exception.class, job);
    assertTrue(
        Stream.iterate(thrown, cause -> cause != null, Throwable::getCause)
            .anyMatch(cause -> String.valueOf(cause.getMessage()).contains(words)),
        thrown::toString);
  }
}
