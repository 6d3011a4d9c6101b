package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerScheme;
import org.polyring.schemes.internal.keys.RlweSecretKey;

/** Small insecure schemes, and helpers for the tests of all three. */
public final class Fixtures {
  public static final long T = 65537;

  public interface Writer {
    void writeTo(OutputStream out) throws IOException;
  }

  private Fixtures() {}

  public static Ckks ckks(int degree, int depth) {
    return Ckks.of(CkksParameters.builder().insecureDegree(degree).depth(depth).build());
  }

  public static Bgv bgv(int degree, int depth) {
    return Bgv.of(BgvParameters.builder()
        .insecureDegree(degree)
        .depth(depth)
        .plaintextModulus(T)
        .build());
  }

  public static Bfv bfv(int degree, int depth) {
    return Bfv.of(BfvParameters.builder()
        .insecureDegree(degree)
        .depth(depth)
        .plaintextModulus(T)
        .build());
  }

  public static Ckks ckksCommittee(int degree, int parties) {
    return Ckks.of(CkksParameters.builder()
        .insecureDegree(degree)
        .parties(parties)
        .scaleBits(60)
        .build());
  }

  public static Bgv bgvCommittee(int degree, int parties) {
    return Bgv.of(BgvParameters.builder()
        .insecureDegree(degree)
        .plaintextModulus(T)
        .parties(parties)
        .reserveBits(45)
        .build());
  }

  public static Bfv bfvCommittee(int degree, int parties) {
    return Bfv.of(BfvParameters.builder()
        .insecureDegree(degree)
        .plaintextModulus(T)
        .parties(parties)
        .reserveBits(45)
        .build());
  }

  public static List<IntegerScheme<?>> integerSchemes() {
    return List.of(bgv(256, 3), bfv(256, 3));
  }

  public static byte[] bytes(Writer writer) {
    var out = new ByteArrayOutputStream();
    try {
      writer.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  public static InputStream stream(Writer writer) {
    return new ByteArrayInputStream(bytes(writer));
  }

  /** Slot i of the result is slot i + step of its half. */
  public static long[] rotated(long[] x, int step) {
    int row = x.length / 2;
    return IntStream.range(0, x.length)
        .mapToLong(i -> x[i / row * row + Math.floorMod(i + step, row)])
        .toArray();
  }

  public static void assertRefused(String part, Executable call) {
    assertMentions(part, assertThrows(IllegalArgumentException.class, call).getMessage());
  }

  public static void assertExhausted(String part, Executable call) {
    assertMentions(part, assertThrows(NoiseException.class, call).getMessage());
  }

  public static void assertTooLarge(Executable call) {
    assertMentions("raise -Xmx", assertThrows(IllegalStateException.class, call).getMessage());
  }

  public static void assertMentions(String part, String text) {
    assertTrue(text.contains(part), text);
  }

  public static void assertBetween(double least, double most, double actual) {
    assertTrue(least <= actual && actual <= most, actual + " is outside " + least + " to " + most);
  }

  /** A view of a secret key's polynomial. */
  public static NttPoly secretIn(SecretKey key, Ring ring) {
    return ((RlweSecretKey) key).secret.in(ring, s -> s);
  }

  /** The whole number that follows some words of a message. */
  public static int numberAfter(String words, String message) {
    assertMentions(words, message);
    return Integer.parseInt(
        message.substring(message.indexOf(words) + words.length()).split("\\D", 2)[0]);
  }
}
