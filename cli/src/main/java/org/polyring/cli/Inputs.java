package org.polyring.cli;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads files of keys and ciphertexts, and names the file in each refusal. */
final class Inputs {
  interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  private Inputs() {}

  static <T> T read(Path file, Reader<T> reader) {
    // The readers take whole records, so no buffer is needed, and none keeps a copy of a secret.
    try (var in = new FileInputStream(file.toFile())) {
      T value = reader.read(in);
      if (in.read() >= 0) {
        throw new IllegalArgumentException("it holds more than the program takes");
      }
      return value;
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read " + e.getMessage(), e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
    }
  }
}
