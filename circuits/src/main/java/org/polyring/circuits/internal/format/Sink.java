package org.polyring.circuits.internal.format;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.polyring.schemes.Range;

/** Writes one object: its magic and version, its parts, and a checksum of all. For one use. */
final class Sink {
  interface Writer<T> {
    void write(T item) throws IOException;
  }

  final DataOutputStream data;
  private final CRC32 checksum = new CRC32();

  Sink(OutputStream out, Kind kind) throws IOException {
    data = new DataOutputStream(new CheckedOutputStream(out, checksum));
    data.writeInt(kind.magic);
    data.writeByte(Kind.VERSION);
  }

  <T> void list(List<T> items, Writer<T> writer) throws IOException {
    data.writeInt(items.size());
    for (T item : items) {
      writer.write(item);
    }
  }

  void doubles(double[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    data.writeInt(values.length);
    data.write(bytes.array());
  }

  void range(Range range) throws IOException {
    data.writeDouble(range.low());
    data.writeDouble(range.high());
  }

  void end() throws IOException {
    data.writeInt((int) checksum.getValue());
  }
}
