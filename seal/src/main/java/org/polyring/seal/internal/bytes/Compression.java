package org.polyring.seal.internal.bytes;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** SEAL's modes of compression. Each stream that one gives holds native memory until it is closed. */
public enum Compression {
  NONE(0),
  ZLIB(1),
  ZSTD(2);

  /** A frame asks for its window before it has shown any data. SEAL's take at most 2^21 bytes. */
  private static final int ZSTD_WINDOW_BITS = 23;

  final int code;

  Compression(int code) {
    this.code = code;
  }

  static Compression of(int code) {
    for (Compression each : values()) {
      if (each.code == code) {
        return each;
      }
    }
    throw new IllegalArgumentException(
        "its mode of compression is %d, but SEAL has only 0 (none), 1 (zlib) and 2 (zstd)"
            .formatted(code));
  }

  InputStream inflating(InputStream in) throws IOException {
    return switch (this) {
      case NONE -> in;
      case ZLIB -> new Zlib(in);
      case ZSTD -> new ZstdInputStreamNoFinalizer(in).setLongMax(ZSTD_WINDOW_BITS);
    };
  }

  OutputStream deflating(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case ZLIB -> new DeflaterOutputStream(out);
      case ZSTD -> new ZstdOutputStreamNoFinalizer(out);
    };
  }

  /** The JDK's stream, but for passing over what follows the compressed data in silence. */
  private static final class Zlib extends InflaterInputStream {
    Zlib(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int count = super.read(bytes, from, length);
      if (count < 0 && (inf.getRemaining() > 0 || in.read() >= 0)) {
        throw new IllegalArgumentException("stray bytes follow its compressed data");
      }
      return count;
    }
  }
}
