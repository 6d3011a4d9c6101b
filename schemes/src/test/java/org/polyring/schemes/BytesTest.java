package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.Fixtures.assertBetween;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.bytes;
import static org.polyring.schemes.Fixtures.stream;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.NttPoly;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerScheme;

class BytesTest {
  private static final KeyRequest REQUEST =
      KeyRequest.multiplication().and(KeyRequest.rotations(-1));

  private final Ckks ckks = Fixtures.ckks(256, 2);
  private final SecretKey secret = ckks.newSecretKey();
  private final CkksCiphertext x = ckks.encrypt(new double[] {3}, secret);

  @Test
  void objectsFollowOneAnotherInAStream() throws IOException {
    InputStream in = stream(out -> {
      secret.writeTo(out);
      secret.publicKey().writeTo(out);
      secret.evaluationKeys(REQUEST).writeTo(out);
      x.writeTo(out);
      var steps = ckks.evaluator().steps();
      steps.multiply(x, x, steps.newCiphertext()).writeTo(out);
    });
    SecretKey key = ckks.readSecretKey(in);
    CkksCiphertext y = ckks.encrypt(new double[] {2}, ckks.readPublicKey(in));
    var on = ckks.evaluator(ckks.readEvaluationKeys(in));
    CkksCiphertext copy = ckks.readCiphertext(in);
    assertEquals(x.noise(), copy.noise());
    assertEquals(6, ckks.decrypt(on.rotate(on.multiply(copy, y), -1), key)[1], 1e-6);
    assertEquals(9, ckks.decrypt(ckks.readCiphertext(in), key)[0], 1e-6);
    assertEquals(-1, in.read());
  }

  @Test
  void seedsStandForTheUniformHalves() throws IOException {
    int whole = bytes(ckks.encrypt(new double[] {3}, secret.publicKey())::writeTo).length;
    assertBetween(0.5, 0.52, (double) bytes(x::writeTo).length / whole);
    EvaluationKeys keys = secret.evaluationKeys(REQUEST);
    assertBetween(0.25, 0.42, (double) bytes(keys::writeTo).length / (double) keys.bytes());

    for (NttPoly polynomial : x.polynomials()) {
      polynomial.negate(polynomial);
    }
    assertEquals(-3, ckks.decrypt(ckks.readCiphertext(stream(x::writeTo)), secret)[0], 1e-6);
  }

  /** A set of any size can be saved, if no write holds more than a polynomial. */
  @Test
  void keysAreWrittenInSmallPieces() throws IOException {
    long[] largest = {0};
    secret.evaluationKeys(KeyRequest.sums()).writeTo(new OutputStream() {
      @Override
      public void write(int b) {}

      @Override
      public void write(byte[] b, int offset, int length) {
        largest[0] = Math.max(largest[0], length);
      }
    });
    assertBetween(1, 256 * 8, (double) largest[0]);
  }

  @Test
  void foreignInputIsNamed() {
    Ckks other = Fixtures.ckks(256, 1);
    assertRefused("belongs to parameters", () -> other.readCiphertext(stream(x::writeTo)));
    assertRefused("belongs to parameters", () -> other.readSecretKey(stream(secret::writeTo)));
    assertRefused(
        "belongs to parameters", () -> other.readPublicKey(stream(secret.publicKey()::writeTo)));
    assertRefused(
        "belongs to parameters",
        () -> other.readEvaluationKeys(stream(secret.evaluationKeys(REQUEST)::writeTo)));
    assertRefused("holds a secret key", () -> ckks.readCiphertext(stream(secret::writeTo)));
    assertRefused(
        "for CKKS, not BGV", () -> BgvParameters.read(stream(ckks.parameters()::writeTo)));
    assertRefused("PLYS", () -> ckks.readCiphertext(new ByteArrayInputStream(new byte[99])));
    assertRefused("truncated", () -> ckks.readCiphertext(InputStream.nullInputStream()));
    byte[] newer = bytes(x::writeTo);
    newer[4] = 3;
    assertRefused("version 3", () -> ckks.readCiphertext(new ByteArrayInputStream(newer)));
  }

  @Test
  void everyTruncationAndEveryChangedByteIsRefused() throws IOException {
    Random random = new Random(1);
    for (Stored sample : Stored.samples()) {
      assertTrue(sample.accepts(sample.bytes()));
      for (int i = 0; i < sample.bytes().length; i++) {
        assertFalse(sample.accepts(Arrays.copyOf(sample.bytes(), i)), "cut at " + i);
        byte[] changed = sample.bytes().clone();
        changed[i] ^= (byte) (1 << random.nextInt(8));
        assertFalse(sample.accepts(changed), "changed at " + i);
      }
    }
  }

  @Test
  void fieldsUnderAValidChecksumAreStillChecked() throws IOException {
    Random random = new Random(1);
    for (Stored sample : Stored.samples()) {
      int refused = 0;
      for (int i = 0; i < 600; i++) {
        int length = Math.max(1, sample.fieldBytes() + (i % 8 == 0 ? random.nextInt(-8, 9) : 0));
        byte[] fields = Arrays.copyOfRange(sample.bytes(), 8, 8 + length);
        fields[random.nextInt(length)] =
            (byte) (i % 2 == 0 ? random.nextInt() : random.nextInt(-1, 4));
        refused += sample.accepts(sample.withFields(fields)) ? 0 : 1;
      }
      assertTrue(refused > 0);
    }
  }

  @ParameterizedTest
  @MethodSource("org.polyring.schemes.Fixtures#integerSchemes")
  <C extends IntegerCiphertext> void integerSchemesAreSerializable(IntegerScheme<C> original)
      throws Exception {
    IntegerScheme<C> scheme = shipped(original);
    SecretKey key = original.newSecretKey();
    C y = shipped(original.encrypt(new long[] {5}, shipped(key.publicKey())));
    var on = scheme.evaluator(shipped(key.evaluationKeys(REQUEST)));
    assertEquals(25, scheme.decrypt(on.multiply(y, y), shipped(key))[0]);
  }

  @Test
  void ciphertextsThatWereSerializedApartShareTheirParameters() throws Exception {
    assertSame(shipped(x).parameters(), shipped(x).parameters());
    assertArrayEquals(ckks.decrypt(x, secret), shipped(ckks).decrypt(shipped(x), secret));
  }

  @SuppressWarnings("unchecked") // Serialization keeps the class.
  private static <T> T shipped(T value) throws Exception {
    InputStream in = stream(out -> {
      try (var objects = new ObjectOutputStream(out)) {
        objects.writeObject(value);
      }
    });
    return (T) Serialization.allowingInsecure(new ObjectInputStream(in)::readObject);
  }
}
