package org.polyring.circuits.internal.format;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UTFDataFormatException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.polyring.schemes.Range;

/** Reads what a {@link Sink} wrote, and no byte more. It takes memory only as bytes arrive. */
final class Source {
  interface Reader<T> {
    T read() throws IOException;
  }

  interface Body<T> {
    T read(Source source) throws IOException;
  }

  final DataInputStream data;
  private final Kind kind;
  private final CRC32 checksum = new CRC32();

  private Source(InputStream in, Kind kind) {
    this.data = new DataInputStream(new CheckedInputStream(in, checksum));
    this.kind = kind;
  }

  /** Refuses bytes that are truncated, damaged or of another kind with an IllegalArgumentException. */
  static <T> T read(InputStream in, Kind kind, Body<T> body) throws IOException {
    var source = new Source(in, kind);
    try {
      source.start();
      T result = body.read(source);
      source.require((int) source.checksum.getValue() == source.data.readInt(), "the checksum");
      return result;
    } catch (EOFException end) {
      throw new IllegalArgumentException("the bytes of " + kind.noun + " are truncated", end);
    } catch (UTFDataFormatException broken) {
      throw new IllegalArgumentException(source.damage("a name"), broken);
    }
  }

  private void start() throws IOException {
    int magic = data.readInt();
    if (magic != kind.magic) {
      throw new IllegalArgumentException("the bytes should hold %s, but hold %s"
          .formatted(
              kind.noun,
              Arrays.stream(Kind.values())
                  .filter(other -> other.magic == magic)
                  .map(other -> other.noun)
                  .findAny()
                  .orElse("something else")));
    }
    int version = data.readUnsignedByte();
    if (version != Kind.VERSION) {
      throw new IllegalArgumentException(
          "the bytes hold %s of version %d, but this release reads version %d; use a later one"
              .formatted(kind.noun, version, Kind.VERSION));
    }
  }

  void require(boolean sound, String part) {
    if (!sound) {
      throw new IllegalArgumentException(damage(part));
    }
  }

  private String damage(String part) {
    return "the bytes of %s are damaged: %s is wrong".formatted(kind.noun, part);
  }

  int integer(int least, int most, String part) throws IOException {
    int value = data.readInt();
    require(least <= value && value <= most, part);
    return value;
  }

  int powerOfTwo(int most, String part) throws IOException {
    int value = integer(1, most, part);
    require(Integer.bitCount(value) == 1, part);
    return value;
  }

  double number() throws IOException {
    double value = data.readDouble();
    require(Double.isFinite(value), "a number");
    return value;
  }

  <T> List<T> list(Reader<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = integer(0, Integer.MAX_VALUE, "a count"); left > 0; left--) {
      items.add(reader.read());
    }
    return List.copyOf(items);
  }

  /** A power of two of them, up to a limit that is small. */
  double[] doubles(int most) throws IOException {
    double[] values = new double[powerOfTwo(most, "a length")];
    byte[] bytes = new byte[Double.BYTES * values.length];
    data.readFully(bytes);
    ByteBuffer.wrap(bytes).asDoubleBuffer().get(values);
    require(Arrays.stream(values).allMatch(Double::isFinite), "a number");
    return values;
  }

  Range range() throws IOException {
    double low = number(), high = number();
    require(low <= high, "a range");
    return new Range(low, high);
  }
}
