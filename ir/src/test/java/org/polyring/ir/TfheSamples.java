package org.polyring.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The stored files of a cggi function, which adds 43 and 58 at the sizes of {@link Cggi#SMALL}. */
final class TfheSamples {
  static final TfheFunction ADDER = Program.parse(new String(stored("program.mlir"), UTF_8))
      .compileEncrypted(Cggi.SMALL.sourceTypes("(i8, i8) -> i8"))
      .tfhe();

  private static final TfheFiles FILES = ADDER.files();

  private TfheSamples() {}

  static byte[] stored(String name) {
    try {
      return Files.readAllBytes(Path.of("src/test/resources/cggi-file-1", name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads bytes in the role of the sample of this name. */
  static List<?> read(String name, byte[] bytes) throws IOException {
    var in = new ByteArrayInputStream(bytes);
    return name.equals("results.ct") ? FILES.readResults(in) : FILES.readInputs(in);
  }

  static byte[] bytes(FileHeader.Writer writer) throws IOException {
    var out = new ByteArrayOutputStream();
    writer.writeTo(out);
    return out.toByteArray();
  }
}
