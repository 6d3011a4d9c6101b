package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.polyring.schemes.Serialization;

/** One folder of what release b13eed8 stored. It holds its objects by name, in both forms. */
final class Sample {
  static final Path ROOT = Path.of("src/test/resources/release-b13eed8");

  enum Form {
    BYTES,
    SERIALIZED
  }

  interface Reader<T> {
    T read(InputStream in) throws IOException;
  }

  private final String folder;
  private final Form form;
  private final Map<?, ?> serialized;

  Sample(String folder, Form form) {
    this.folder = folder;
    this.form = form;
    this.serialized = form == Form.BYTES
        ? Map.of()
        : (Map<?, ?>)
            file("objects.ser", isSecure() ? Sample::deserialize : Sample::deserializeInsecure);
  }

  /** The one place where the tests deserialize what has toy parameters. */
  private static Object deserializeInsecure(InputStream in) throws IOException {
    try {
      return Serialization.allowingInsecure(() -> deserialize(in));
    } catch (ClassNotFoundException e) {
      throw new AssertionError("a stored class is gone", e);
    }
  }

  private static Object deserialize(InputStream in) throws IOException {
    try {
      return new ObjectInputStream(in).readObject();
    } catch (ClassNotFoundException e) {
      throw new AssertionError("a stored class is gone", e);
    }
  }

  String folder() {
    return folder;
  }

  Form form() {
    return form;
  }

  /** Whether it must open with no leave to be insecure. */
  boolean isSecure() {
    return folder.endsWith("-secure");
  }

  /** The named object in this sample's form. The reader serves for its bytes. */
  <T> T get(String name, Class<T> type, Reader<T> reader) {
    return form == Form.BYTES ? bytes(name, reader) : deserialized(name, type);
  }

  <T> T bytes(String name, Reader<T> reader) {
    return file(name + ".bin", reader);
  }

  <T> T deserialized(String name, Class<T> type) {
    return type.cast(serialized.get(name));
  }

  Map<?, ?> deserialized() {
    return serialized;
  }

  /** What the release computed from this sample. */
  Properties recorded(String name) {
    return file(name + ".properties", in -> {
      var properties = new Properties();
      properties.load(in);
      return properties;
    });
  }

  private <T> T file(String name, Reader<T> reader) {
    try (InputStream in = Files.newInputStream(ROOT.resolve(folder).resolve(name))) {
      T value = reader.read(in);
      assertEquals(-1, in.read(), () -> name + " was not read to its end");
      return value;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return folder + ", " + form;
  }
}
