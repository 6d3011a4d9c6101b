package org.polyring.spark;

import static org.apache.spark.sql.functions.col;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Serialization;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;
import scala.reflect.ClassTag;

class SerializationTest {
  private static final SerializerInstance JAVA = new JavaSerializer(new SparkConf()).newInstance();
  private static final Bfv BFV = Bfv.of(
      BfvParameters.builder().insecureDegree(64).depth(1).plaintextModulus(257).build());

  static Stream<SerializerInstance> serializers() {
    var conf = new SparkConf()
        .set("spark.kryo.registrator", PolyringKryo.class.getName())
        .set("spark.kryo.registrationRequired", "true")
        .set("spark.kryo.classesToRegister", Poly.class.getName() + ",java.util.ArrayList");
    return Stream.of(JAVA, new KryoSerializer(conf).newInstance());
  }

  private static <T> T copy(T value, SerializerInstance serializer) {
    ClassTag<T> tag = ClassTag.apply(Object.class);
    return serializer.deserialize(serializer.serialize(value, tag), tag);
  }

  private static <T> T toyCopy(T value, SerializerInstance serializer) {
    return assertDoesNotThrow(() -> Serialization.allowingInsecure(() -> copy(value, serializer)));
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void insecureValuesNeedLeave(SerializerInstance serializer) {
    SparkSchemeTest.assertFails("-Dpolyring.deserializeInsecure=true", () -> copy(BFV, serializer));
  }

  @Test
  void aBroadcastIsInsecureOnlyIfTheDriverSaysSo() {
    var key = BFV.newSecretKey().publicKey();
    try (var allowed = new Shared<>(LocalSpark.session(), key, true);
        var refused = new Shared<>(LocalSpark.session(), key, false)) {
      assertEquals(key.fingerprint(), ((PublicKey) copy(allowed, JAVA).read()).fingerprint());
      SparkSchemeTest.assertFails("insecure", copy(refused, JAVA)::read);
    }
  }

  @Test
  void aFunctionMayHoldInsecureValuesOnlyForAnInsecureScheme() {
    SecretKey secret = BFV.newSecretKey();
    BfvCiphertext ten = BFV.encrypt(new long[] {10}, secret);
    SparkScheme.RowFunction<BfvCiphertext, long[]> plusTen = (on, row) -> on.add(row.get(0), ten);
    try (var he = SparkScheme.of(LocalSpark.session(), BFV, secret.publicKey())) {
      byte[] sum = LocalSpark.session()
          .range(3)
          .select(he.encrypt(col("id")).as("x"))
          .select(he.map(plusTen, col("x")).as("y"))
          .agg(he.sum(col("y")))
          .head()
          .getAs(0);
      assertEquals(33, BFV.decrypt(he.read(sum), secret)[0]);
      SparkSchemeTest.assertFails("insecure", () -> copy(ten, JAVA));
    }
    Bfv secure = Bfv.of(BfvParameters.builder().depth(0).plaintextModulus(65537).build());
    try (var he =
        SparkScheme.of(LocalSpark.session(), secure, secure.newSecretKey().publicKey())) {
      SparkSchemeTest.assertFails("insecure", () -> he.map(plusTen, col("x")));
    }
  }

  @Test
  void thePropertyLetsInsecureObjectsBeShuffledAndCollected() {
    SecretKey secret = BFV.newSecretKey();
    BfvCiphertext ten = BFV.encrypt(new long[] {10}, secret);
    System.setProperty("polyring.deserializeInsecure", "true");
    try {
      List<BfvCiphertext> collected = JavaSparkContext.fromSparkContext(
              LocalSpark.session().sparkContext())
          .parallelize(List.of(1, 2), 2)
          .map(unused -> ten)
          .repartition(1)
          .collect();
      assertEquals(
          List.of(10L, 10L),
          collected.stream().map(x -> BFV.decrypt(x, secret)[0]).toList());
    } finally {
      System.clearProperty("polyring.deserializeInsecure");
    }
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void ringsAndPolynomialsSurvive(SerializerInstance serializer) {
    Ring ring = Ring.rns(8, 17, 97);
    Poly a = ring.fromLongs(1, -2, 3);
    var values = new ArrayList<Object>(List.of(ring, a, "between", a.toNtt(), a.add(a)));
    assertEquals(values, copy(values, serializer));
    assertEquals(a.multiply(a), a.multiply(copy(a.prepare(), serializer)));
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void keysAndCiphertextsSurvive(SerializerInstance serializer) {
    SecretKey secret = BFV.newSecretKey();
    Bfv bfv = toyCopy(BFV, serializer);
    BfvCiphertext x =
        toyCopy(bfv.encrypt(new long[] {12}, toyCopy(secret.publicKey(), serializer)), serializer);
    var on = bfv.evaluator(toyCopy(secret.evaluationKeys(KeyRequest.multiplication()), serializer));
    BfvCiphertext[] pair = toyCopy(new BfvCiphertext[] {x, x}, serializer);
    assertEquals(144, BFV.decrypt(on.multiply(pair[0], pair[1]), toyCopy(secret, serializer))[0]);
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void tfheSurvives(SerializerInstance serializer) {
    Tfhe tfhe = toyCopy(Tfhe.of(TfheParameters.GATES.withInsecureSizes(6, 32)), serializer);
    TfheSecretKey key = tfhe.newSecretKey();
    TfheCiphertext one = toyCopy(tfhe.encryptBit(true, key), serializer);
    var on = tfhe.evaluator(toyCopy(key.evaluationKeys(), serializer));
    assertEquals(1, tfhe.decrypt(on.and(one, one), toyCopy(key, serializer)));
    SparkSchemeTest.assertFails("holds a secret key", () -> Secrets.requireNoneIn(key, true));
  }

  @Test
  void anExecutorGetsAWorkingEvaluator() {
    SecretKey secret = BFV.newSecretKey();
    var keys = secret.evaluationKeys(KeyRequest.multiplication());
    var server = toyCopy(new Server<>(BFV, secret.publicKey(), keys), JAVA);
    BfvCiphertext x = server.encrypt(12);
    assertEquals(144, BFV.decrypt(server.evaluator().multiply(x, x), secret)[0]);
  }

  @Test
  void aSharedValueTravelsInChunksAndNotWithEachTask() {
    byte[] large = new byte[20 << 20];
    new Random(1).nextBytes(large);
    try (var shared = new Shared<>(LocalSpark.session(), large, false)) {
      ByteBuffer handle = JAVA.serialize(shared, ClassTag.apply(Object.class));
      assertTrue(handle.remaining() < 2000, handle::toString);
      Shared<byte[]> inTask = copy(shared, JAVA);
      inTask.close(); // Only the driver's close counts.
      assertSame(large, inTask.get());
      byte[] read = (byte[]) inTask.read();
      assertNotSame(large, read);
      assertArrayEquals(large, read);
    }
  }
}
