package org.polyring.seal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.seal.RefusalTest.assertRefused;
import static org.polyring.seal.Request.Part.GALOIS;
import static org.polyring.seal.Request.Part.PUBLIC;
import static org.polyring.seal.Request.Part.RELINEARIZATION;
import static org.polyring.seal.Request.Part.SECRET;
import static org.polyring.seal.Request.Part.X;
import static org.polyring.seal.Request.Part.Y;
import static org.polyring.seal.Request.TINY;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.KeyRequest;
import org.polyring.seal.Request.Part;

/** A client's bytes are read, or refused with their fault. The pom gives these tests a small heap. */
class BadBytesTest {
  private final Request ckks = Request.fixture("ckks-16-none-seeded");

  private static void refuses(String words, Request request, Part part, byte[] bytes)
      throws IOException {
    SealScheme<?> seal = request.parameters(TINY);
    assertRefused(words, () -> request.read(seal, part, bytes));
  }

  /** With its header counting so many bytes. */
  private static byte[] resized(byte[] bytes, int length) {
    return ByteBuffer.wrap(Arrays.copyOf(bytes, length))
        .order(LITTLE_ENDIAN)
        .putLong(8, length)
        .array();
  }

  @ParameterizedTest
  @MethodSource("org.polyring.seal.Request#fixtures")
  void anObjectThatIsCutOrPaddedIsRefused(Request request) throws IOException {
    for (Part part : Part.values()) {
      byte[] bytes = request.bytes(part);
      for (int length : new int[] {0, 15, 16, bytes.length / 2, bytes.length - 1}) {
        refuses("truncated", request, part, Arrays.copyOf(bytes, length));
      }
      for (int length : new int[] {16, bytes.length / 2, bytes.length - 1, bytes.length + 1}) {
        refuses("cannot read", request, part, resized(bytes, length));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ckks", "bfv", "bgv"})
  void noObjectPassesForAnother(String scheme) throws IOException {
    Request request = Request.fixture(scheme + "-16-none-seeded");
    Request foreign =
        Request.fixture(scheme.equals("bfv") ? "bgv-16-zlib-seeded" : "bfv-16-zlib-seeded");
    for (Part part : EnumSet.range(Part.PARAMETERS, X)) {
      refuses("cannot read", request, part, foreign.bytes(part));
      for (Part other : EnumSet.range(Part.PARAMETERS, X)) {
        if (other != part) {
          refuses("cannot read", request, part, request.bytes(other));
        }
      }
    }
  }

  /** Each row puts one byte into a plain object. A negative offset counts from its end. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      ckks | Y               | 0   | 0   | lacks SEAL's header
      ckks | Y               | 3   | 3   | SEAL 3.1 wrote it
      ckks | Y               | 5   | 3   | mode of compression is 3
      ckks | Y               | 12  | 1   | oversized
      ckks | Y               | 15  | 128 | impossible size
      ckks | Y               | 20  | 0   | other parameters
      ckks | Y               | 49  | 17  | number of polynomials is 17
      ckks | Y               | 57  | 32  | degree is 32
      ckks | Y               | 65  | 4   | number of primes is 4
      ckks | Y               | 80  | 194 | must be positive
      ckks | Y               | 80  | 100 | leaves no room
      ckks | Y               | 80  | 63  | drowns
      ckks | Y               | 94  | 1   | compressed on its own
      ckks | Y               | 109 | 1   | coefficients
      ckks | Y               | -1  | 1   | out of range
      ckks | Y               | -1  | 255 | out of range
      ckks | X               | -65 | 0   | generator 0
      bfv  | Y               | 80  | 64  | but must be 1
      bfv  | Y               | 81  | 2   | correction factor is 2
      bgv  | Y               | 81  | 0   | correction factor is 0
      bgv  | Y               | 88  | 1   | correction factor
      bgv  | PARAMETERS      | 17  | 24  | power of two
      bgv  | PARAMETERS      | 20  | 1   | the degree is
      bgv  | PARAMETERS      | 25  | 200 | number of primes is 200
      bgv  | PARAMETERS      | 49  | 0   | not a prime
      bgv  | RELINEARIZATION | 56  | 9   | 9 rows
      bgv  | GALOIS          | 55  | 1   | entries
      """)
  void aBadFieldIsNamed(String scheme, Part part, int offset, int value, String words)
      throws IOException {
    Request request = Request.fixture(scheme + "-16-none-seeded");
    byte[] bytes = request.bytes(part);
    bytes[Math.floorMod(offset, bytes.length)] = (byte) value;
    refuses(words, request, part, bytes);
  }

  @Test
  void aSecretMustBeTernary() throws IOException {
    byte[] bytes = ckks.bytes(SECRET);
    bytes[bytes.length - 8] ^= 1;
    refuses("-1, 0 or 1", ckks, SECRET, bytes);
  }

  @Test
  void textAndKeysAreNamedAsSuch() throws IOException {
    refuses("Base64", ckks, X, Base64.getEncoder().encode(ckks.bytes(X)));
    refuses("it is a key", ckks, X, ckks.bytes(PUBLIC));
    refuses("it is a ciphertext", ckks, PUBLIC, ckks.bytes(X));
    refuses("another kind of key", ckks, GALOIS, ckks.bytes(RELINEARIZATION));
  }

  @Test
  void aProductIsNotTakenForFresh() throws IOException {
    var seal = (SealCkks) ckks.parameters(TINY);
    var steps = seal.scheme().evaluator().steps();
    var x = seal.readCiphertext(ckks.open(X), -9, 9);
    var out = new ByteArrayOutputStream();
    seal.write(steps.multiply(x, x, x), out);
    refuses("not fresh", ckks, X, out.toByteArray());
  }

  /** A good ciphertext and then zeros: as many as its limit lets through, which in zstd is twice the heap. */
  @ParameterizedTest
  @CsvSource({"1, 2", "2, 128"})
  void whatInflatesPastItsParametersIsRefused(int compression, int megabytes) throws IOException {
    byte[] plain = ckks.bytes(Y), zeros = new byte[1 << 20];
    var out = new ByteArrayOutputStream();
    out.write(plain, 0, 16);
    try (OutputStream packed =
        compression == 1 ? new DeflaterOutputStream(out) : new ZstdOutputStream(out)) {
      packed.write(plain, 16, plain.length - 16);
      for (int i = 0; i < megabytes; i++) {
        packed.write(zeros);
      }
    }
    byte[] bytes = resized(out.toByteArray(), out.size());
    bytes[5] = (byte) compression;
    refuses("inflates past", ckks, Y, bytes);
  }

  @Test
  void keysStopAtTheLimitOfMemory() throws IOException {
    // Each has three rows of two polynomials, with four primes. There are one and six of them.
    int each = 3 * 2 * 4 * 16 * Long.BYTES;
    SealScheme<?> roomy = ckks.parameters(TINY.maxBytes(7L * each));
    assertTrue(roomy.readKeys(ckks.open(RELINEARIZATION), ckks.open(GALOIS)).bytes() == 7L * each);
    SealScheme<?> tight = ckks.parameters(TINY.maxBytes(7L * each - 1));
    assertRefused("maxBytes", () -> tight.readKeys(ckks.open(RELINEARIZATION), ckks.open(GALOIS)));
    Request whole = Request.fixture("ckks-16-zstd-whole");
    assertRefused(
        "maxBytes",
        () -> whole.parameters(TINY.maxBytes(3L * each)).readGaloisKeys(whole.open(GALOIS)));
  }

  /** One good key, 400 times over: well under a megabyte, which would expand to 157. */
  @Test
  void aSmallFileOfManyKeysDoesNotFillTheHeap() throws IOException {
    SealCkks seal =
        SealCkks.of(4096, new int[] {40, 25, 40}, SealOptions.DEFAULT.maxBytes(8 << 20));
    var one = new ByteArrayOutputStream();
    seal.writeSeededGaloisKeys(KeyRequest.rotations(1), seal.scheme().newSecretKey(), one);
    byte[] plain = one.toByteArray();
    // The key is the second entry of the table, and 4094 empty ones follow.
    int start = 16 + 32 + 2 * Long.BYTES, length = plain.length - start - 4094 * Long.BYTES;
    var out = new ByteArrayOutputStream();
    out.write(plain, 0, 16);
    try (OutputStream packed = new ZstdOutputStream(out)) {
      packed.write(plain, 16, start - 16);
      for (int i = 0; i < 400; i++) {
        packed.write(plain, start, length);
      }
    }
    byte[] bytes = resized(out.toByteArray(), out.size());
    bytes[5] = 2;
    assertRefused(
        "room for only 21 keys", () -> seal.readGaloisKeys(new ByteArrayInputStream(bytes)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"none-seeded", "zlib-seeded", "zstd-whole"})
  void aStreamsOwnFailureStaysAnIoException(String form) throws IOException {
    Request request = Request.fixture("ckks-16-" + form);
    var failure = new IOException("the line is down");
    InputStream broken = new SequenceInputStream(
        new ByteArrayInputStream(request.bytes(X), 0, 100), new InputStream() {
          @Override
          public int read() throws IOException {
            throw failure;
          }

          @Override
          public int read(byte[] bytes, int from, int length) throws IOException {
            throw failure;
          }
        });
    SealScheme<?> seal = request.parameters(TINY);
    assertSame(failure, assertThrows(IOException.class, () -> seal.readCiphertext(broken, -9, 9)));
  }

  @ParameterizedTest
  @MethodSource("org.polyring.seal.Request#fixtures")
  void aMutantIsReadOrRefused(Request request) throws IOException {
    var random = new Random(request.toString().hashCode());
    SealScheme<?> seal = request.parameters(TINY);
    List<Part> parts = List.of(Part.values());
    int refused = 0, trials = 400;
    for (int trial = 0; trial < trials; trial++) {
      Part part = parts.get(trial % parts.size());
      byte[] bytes = request.bytes(part);
      for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
        int reach = random.nextBoolean() ? bytes.length : Math.min(bytes.length, 200);
        bytes[random.nextInt(reach)] ^= (byte) (1 + random.nextInt(255));
      }
      try {
        request.read(seal, part, bytes);
      } catch (IllegalArgumentException e) {
        refused++;
      }
    }
    // SEAL's format has no checksum, so an edit within a coefficient's range passes.
    assertTrue(refused > trials / 2, "only " + refused + " were refused");
  }
}
