package org.polyring.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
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
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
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
        .set("spark.kryo.classesToRegister", Poly.class.getName());
    return Stream.of(JAVA, new KryoSerializer(conf).newInstance());
  }

  private static <T> T copy(T value, SerializerInstance serializer) {
    ClassTag<T> tag = ClassTag.apply(Object.class);
    return serializer.deserialize(serializer.serialize(value, tag), tag);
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
    Bfv bfv = copy(BFV, serializer);
    BfvCiphertext x =
        copy(bfv.encrypt(new long[] {12}, copy(secret.publicKey(), serializer)), serializer);
    var on = bfv.evaluator(copy(secret.evaluationKeys(KeyRequest.multiplication()), serializer));
    assertEquals(144, BFV.decrypt(on.multiply(x, x), copy(secret, serializer))[0]);
  }

  @ParameterizedTest
  @MethodSource("serializers")
  void tfheSurvives(SerializerInstance serializer) {
    Tfhe tfhe = copy(Tfhe.of(TfheParameters.GATES.withInsecureSizes(6, 32)), serializer);
    TfheSecretKey key = tfhe.newSecretKey();
    TfheCiphertext one = copy(tfhe.encryptBit(true, key), serializer);
    var on = tfhe.evaluator(copy(key.evaluationKeys(), serializer));
    assertEquals(1, tfhe.decrypt(on.and(one, one), copy(key, serializer)));
    SparkSchemeTest.assertFails("holds a secret key", () -> Secrets.requireNoneIn(key));
  }

  @Test
  void anExecutorGetsAWorkingEvaluator() {
    SecretKey secret = BFV.newSecretKey();
    var keys = secret.evaluationKeys(KeyRequest.multiplication());
    var server = copy(new Server<>(BFV, secret.publicKey(), keys), JAVA);
    BfvCiphertext x = server.encrypt(12);
    assertEquals(144, BFV.decrypt(server.evaluator().multiply(x, x), secret)[0]);
  }

  @Test
  void aSharedValueTravelsInChunksAndNotWithEachTask() {
    byte[] large = new byte[20 << 20];
    new Random(1).nextBytes(large);
    try (var shared = new Shared<>(LocalSpark.session(), large)) {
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
