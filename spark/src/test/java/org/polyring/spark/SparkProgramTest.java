package org.polyring.spark;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.polyring.spark.SparkSchemeTest.assertFails;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.polyring.circuits.Circuit;
import org.polyring.circuits.Values;
import org.polyring.ir.EncryptedFunction;
import org.polyring.ir.Program;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;

class SparkProgramTest {
  private static final SparkSession SPARK = LocalSpark.session();
  private static final String TEXT = """
      #f = #polynomial.int_polynomial<1 + x**2>
      #plain = #polynomial.ring<coefficientType = !mod_arith.int<257 : i64>, polynomialModulus = #f>
      #q = #polynomial.ring<coefficientType = !rns.rns<!mod_arith.int<1099511480321 : i64>>, polynomialModulus = #f>
      #enc = #lwe.full_crt_packing_encoding<scaling_factor = 1>
      !pt = !lwe.lwe_plaintext<plaintext_space = <ring = #plain, encoding = #enc>>
      !ct = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #enc>,
          ciphertext_space = <ring = #q, encryption_type = lsb>, key = #lwe.key<>>
      module attributes {scheme.bgv, bgv.schemeParam = #bgv.scheme_param<logN = 6,
          Q = [1099511480321], P = [4398046150657], plaintextModulus = 257>} {
        func.func @main(%x: !ct, %w: tensor<2xi16>) -> !ct {
          %p = lwe.rlwe_encode %w {encoding = #enc, ring = #plain} : tensor<2xi16> -> !pt
          %y = bgv.mul_plain %x, %p : (!ct, !pt) -> !ct
          %z = bgv.rotate_cols %y {static_shift = 1 : index} : !ct
          return %z : !ct
        }
        func.func @both(%x: !ct, %y: !ct) -> (!ct, !ct) {
          %s = bgv.add %x, %y : (!ct, !ct) -> !ct
          %d = bgv.sub %x, %y : (!ct, !ct) -> !ct
          return %s, %d : !ct, !ct
        }
      }""";

  private static final double[] PRICES = IntStream.range(0, 40).asDoubleStream().toArray();
  private static final double[] RATE = {0.25};
  private static final Circuit CIRCUIT =
      Circuit.of(Circuit.Options.DEFAULT.insecureDegree(64), c -> {
        Values prices = c.input(PRICES.length, 0, 100);
        c.output(prices.multiply(c.input(1, 0, 1)), 0.01);
        c.output(prices.sum(), 0.01);
      });

  private static EncryptedFunction compile(String entry) {
    return Program.parse(TEXT)
        .compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure().entry(entry));
  }

  @Test
  void mapsOverCiphertextsAndCleartexts() {
    EncryptedFunction client = compile("main");
    try (SecretKey secret = client.newSecretKey();
        var program = SparkProgram.of(SPARK, TEXT, secret.evaluationKeys(client.keyRequest()))) {
      byte[] x = program.write(client.encrypt(secret, List.of(3, 4)).get(0));
      List<Row> rows = SPARK
          .createDataFrame(
              List.of(RowFactory.create(x, List.of(10, -1)), RowFactory.create(x, null)),
              StructType.fromDDL("x binary, w array<int>"))
          .select(program.apply(col("x"), col("w")))
          .collectAsList();
      assertEquals(
          "[[-4, 30]]",
          client.decrypt(secret, List.of(program.read(rows.get(0).getAs(0)))).toString());
      assertNull(rows.get(1).get(0));
      var none = secret.evaluationKeys(KeyRequest.none());
      assertFails("keys lack", () -> SparkProgram.of(SPARK, TEXT, none));
    }
  }

  @Test
  void aCggiProgramIsRefused() throws IOException {
    String adder = Files.readString(Path.of("../examples/programs/adder.mlir"));
    try (SecretKey secret = compile("both").newSecretKey()) {
      var keys = secret.evaluationKeys(KeyRequest.none());
      assertFails("only BGV, BFV and CKKS", () -> SparkProgram.of(SPARK, adder, keys));
    }
  }

  @Test
  void severalCiphertextsAreAnArray() {
    EncryptedFunction client = compile("both");
    try (SecretKey secret = client.newSecretKey();
        var program =
            SparkProgram.of(SPARK, TEXT, "both", secret.evaluationKeys(client.keyRequest()))) {
      Object[] cells = client.encrypt(secret, 7, 2).stream().map(program::write).toArray();
      List<byte[]> results = SPARK
          .createDataFrame(
              List.of(RowFactory.create(cells)), StructType.fromDDL("x binary, y binary"))
          .select(program.apply(array(col("x"), col("y"))))
          .head()
          .getList(0);
      assertEquals(
          "[[9, 9], [5, 5]]",
          client.decrypt(secret, results.stream().map(program::read).toList()).toString());
    }
  }

  @Test
  void aCircuitTakesColumnsAndArraysOfThem() {
    try (SecretKey secret = CIRCUIT.newSecretKey();
        var program =
            SparkProgram.of(SPARK, CIRCUIT, secret.evaluationKeys(CIRCUIT.keyRequest()))) {
      List<byte[]> cells =
          CIRCUIT.encrypt(secret, PRICES, RATE).stream().map(program::write).toList();
      int last = cells.size() - 1;
      assertTrue(last > 1, "the prices take several ciphertexts");
      List<Row> rows = SPARK
          .createDataFrame(
              List.of(
                  RowFactory.create(cells.subList(0, last), cells.get(last)),
                  RowFactory.create(cells.subList(0, last), null)),
              StructType.fromDDL("prices array<binary>, rate binary"))
          .select(program.apply(col("prices"), col("rate")))
          .collectAsList();
      assertTaxes(
          secret, rows.get(0).<byte[]>getList(0).stream().map(program::read).toList());
      assertNull(rows.get(1).get(0));
    }
  }

  @Test
  void aCircuitRefusesWhatIsNotItsOwn() {
    SecretKey secret = CIRCUIT.newSecretKey();
    var none = secret.evaluationKeys(KeyRequest.none());
    assertFails("not made for this circuit", () -> SparkProgram.of(SPARK, CIRCUIT, none));
    var program = new CircuitProgram(CIRCUIT, secret.evaluationKeys(CIRCUIT.keyRequest()));
    byte[] cell = Cells.bytes(CIRCUIT.encrypt(secret, PRICES, RATE).get(0));
    assertFails("only ciphertexts", () -> program.evaluate(RowFactory.create(cell, 0.25)));
    assertFails("but got 2", () -> program.evaluate(RowFactory.create(cell, cell)));
    Object[] foreign = CIRCUIT.encrypt(CIRCUIT.newSecretKey(), PRICES, RATE).stream()
        .map(Cells::bytes)
        .toArray();
    assertFails("under the secret key", () -> program.evaluate(RowFactory.create(foreign)));
  }

  @Test
  void anExecutorGetsACircuitWithoutItsListenerOrTheSecretInThat() {
    SecretKey secret = CIRCUIT.newSecretKey();
    Circuit followed = CIRCUIT.withListener((step, fraction) -> fail(secret.toString()));
    var sent = new CircuitProgram(followed, secret.evaluationKeys(CIRCUIT.keyRequest()));
    Secrets.requireNoneIn(sent, true);
    try (var shared = new Shared<>(SPARK, sent, true)) {
      Object[] cells =
          CIRCUIT.encrypt(secret, PRICES, RATE).stream().map(Cells::bytes).toArray();
      var received = (RowProgram) shared.read();
      List<?> results = (List<?>) received.evaluate(RowFactory.create(cells));
      assertTaxes(secret, results.stream().map(received::read).toList());
    }
  }

  private static void assertTaxes(SecretKey secret, List<Ciphertext> results) {
    List<double[]> outputs = CIRCUIT.decrypt(secret, results);
    assertArrayEquals(
        Arrays.stream(PRICES).map(price -> price / 4).toArray(), outputs.get(0), 0.01);
    assertArrayEquals(new double[] {780}, outputs.get(1), 0.01);
  }

  @Test
  void anExecutorCompilesWhatItIsSent() {
    EncryptedFunction client = compile("both");
    SecretKey secret = client.newSecretKey();
    var sent = new HeirProgram(TEXT, "both", secret.evaluationKeys(client.keyRequest()));
    try (var shared = new Shared<>(SPARK, sent, true)) {
      Object[] cells = client.encrypt(secret, 7, 2).stream().map(Cells::bytes).toArray();
      var received = (RowProgram) shared.read();
      List<?> results = (List<?>) received.evaluate(RowFactory.create(cells));
      assertEquals(
          "[[9, 9], [5, 5]]",
          client.decrypt(secret, results.stream().map(received::read).toList()).toString());
    }
  }
}
