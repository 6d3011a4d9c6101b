package org.polyring.seal.internal.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.github.luben.zstd.ZstdIOException;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.ZipException;

/** The members of one object, inflated only as far as they are read. */
public final class Source {
  /** Makes something of an object's members. */
  public interface Parser<T> {
    T parse(Source members) throws IOException;
  }

  /**
   * What is to be read.
   *
   * @param noun names it in a refusal
   * @param mostBytes of its members, before compression
   * @param advice for a larger one
   */
  public record Expected(String noun, long mostBytes, String advice) {
    public Expected(String noun, long mostBytes) {
      this(noun, mostBytes, "it may be another kind of object, or belong to other parameters");
    }
  }

  private final InputStream in;
  private final int minor;
  private long position;

  private Source(InputStream in, int minor) {
    this.in = in;
    this.minor = minor;
  }

  /** Takes exactly one object from a stream. Any fault in its bytes raises an IllegalArgumentException. */
  public static <T> T read(InputStream in, Expected expected, Parser<T> parser) throws IOException {
    String refusal = "cannot read " + expected.noun + ": ";
    try {
      return inflate(in, expected, parser);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(refusal + e.getMessage(), e);
    } catch (ZipException | ZstdIOException | EOFException e) {
      throw new IllegalArgumentException(
          refusal + "its compressed data is corrupt (" + e.getMessage() + ")", e);
    }
  }

  private static <T> T inflate(InputStream in, Expected expected, Parser<T> parser)
      throws IOException {
    Header header = Header.parse(in.readNBytes(Header.BYTES));
    // Compression can add a little.
    long limit = expected.mostBytes + expected.mostBytes / 64 + 1024;
    if (header.length() > limit) {
      throw new IllegalArgumentException(
          "it is oversized: its header counts %d bytes, and the limit is %d; %s"
              .formatted(header.length(), limit, expected.advice));
    }
    var window = new Window(in, header.length());
    try (var members = new BufferedInputStream(header.compression().inflating(window))) {
      T result = parser.parse(new Source(members, header.minor()));
      if (members.read() >= 0) {
        throw new IllegalArgumentException(
            (header.compression() == Compression.NONE ? "it runs" : "it inflates")
                + " past the size that its parameters give it");
      }
      return result;
    }
  }

  /** An object inside this one, which SEAL never compresses. */
  public <T> T nested(Parser<T> parser) throws IOException {
    Header header = Header.parse(bytes(Header.BYTES));
    if (header.compression() != Compression.NONE) {
      throw new IllegalArgumentException("a part of it is compressed on its own");
    }
    long start = position;
    T result = parser.parse(this);
    if (position - start != header.length()) {
      throw new IllegalArgumentException(
          "a part of it has %d bytes, but that part's header counts %d"
              .formatted(position - start, header.length()));
    }
    return result;
  }

  /** The writer's version is 4.minor. */
  public int minor() {
    return minor;
  }

  public byte[] bytes(int count) throws IOException {
    byte[] bytes = new byte[count];
    if (in.readNBytes(bytes, 0, count) < count) {
      throw new IllegalArgumentException("it ends before all its parts are read");
    }
    position += count;
    return bytes;
  }

  public int unsignedByte() throws IOException {
    return Byte.toUnsignedInt(bytes(1)[0]);
  }

  public long word() throws IOException {
    return words(1)[0];
  }

  /** A word that must lie in a range, whose ends are not negative. */
  public long word(String what, long least, long most) throws IOException {
    long word = word();
    if (word < least || word > most) {
      throw new IllegalArgumentException("%s is %s, but must be %s"
          .formatted(
              what,
              Long.toUnsignedString(word),
              least == most ? least : "from " + least + " to " + most));
    }
    return word;
  }

  public long[] words(int count) throws IOException {
    long[] words = new long[count];
    ByteBuffer.wrap(bytes(count * Long.BYTES))
        .order(LITTLE_ENDIAN)
        .asLongBuffer()
        .get(words);
    return words;
  }
}
