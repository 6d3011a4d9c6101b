package org.polyring.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.polyring.internal.Limits.MAX_TEXT_BYTES;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A UTF-8 input file, without its byte-order mark, and its name for messages. */
record TextFile(String name, String text) {
  static TextFile read(String name) {
    // JDK 17's FileInputStream.readNBytes asks for a position, which a pipe does not have.
    try (var in = new BufferedInputStream(new FileInputStream(name))) {
      return read(name, in);
    } catch (IOException e) {
      // The message gives both the name and the cause.
      throw new IllegalArgumentException("cannot read " + e.getMessage(), e);
    }
  }

  static TextFile read(String name, InputStream in) {
    try {
      checkSize(name, in.available()); // A file tells its size; a pipe has to be read.
      byte[] bytes = in.readNBytes(MAX_TEXT_BYTES + 1);
      checkSize(name, bytes.length);
      String text = new String(bytes, UTF_8);
      return new TextFile(name, text.startsWith("\uFEFF") ? text.substring(1) : text);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read %s (%s)".formatted(name, e.getMessage()), e);
    }
  }

  private static void checkSize(String name, long bytes) {
    if (bytes > MAX_TEXT_BYTES) {
      throw new IllegalArgumentException("%s is larger than %d MiB, the limit for a text file"
          .formatted(name, MAX_TEXT_BYTES >> 20));
    }
  }
}
