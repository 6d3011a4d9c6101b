package org.polyring.seal.internal.bytes;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Takes the members of one object. */
public final class Sink {
  /** Writes an object's members. */
  public interface Members {
    void writeTo(Sink sink) throws IOException;
  }

  private final OutputStream out;
  private final int minor;

  private Sink(OutputStream out, int minor) {
    this.out = out;
    this.minor = minor;
  }

  /** Writes an object of SEAL 4.minor, whose members have so many bytes. It does not close the stream. */
  public static void write(
      OutputStream out, int minor, Compression compression, long length, Members members)
      throws IOException {
    if (compression == Compression.NONE) {
      var buffer = new BufferedOutputStream(out);
      new Sink(buffer, minor).nested(length, members);
      buffer.flush();
      return;
    }
    // The header counts the compressed bytes, so they wait in memory.
    var compressed = new ByteArrayOutputStream();
    try (var buffer = new BufferedOutputStream(compression.deflating(compressed))) {
      members.writeTo(new Sink(buffer, minor));
    }
    out.write(new Header(minor, compression, compressed.size()).toBytes());
    compressed.writeTo(out);
    out.flush();
  }

  /** The bytes that members take inside another object. */
  public static long nestedBytes(long length) {
    return Header.BYTES + length;
  }

  /** An object inside this one, whose members have so many bytes. */
  public void nested(long length, Members members) throws IOException {
    bytes(new Header(minor, Compression.NONE, length).toBytes());
    members.writeTo(this);
  }

  public void bytes(byte[] bytes) throws IOException {
    out.write(bytes);
  }

  public void unsignedByte(int value) throws IOException {
    out.write(value);
  }

  public void words(long... words) throws IOException {
    bytes(littleEndian(words));
  }

  public static byte[] littleEndian(long... words) {
    ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES).order(LITTLE_ENDIAN);
    bytes.asLongBuffer().put(words);
    return bytes.array();
  }
}
