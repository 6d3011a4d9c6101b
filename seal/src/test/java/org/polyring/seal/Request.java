package org.polyring.seal;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A file of objects that {@code src/test/node/client.js} wrote, named SCHEME-DEGREE-COMPRESSION-FORM. */
record Request(Path file, Map<Part, byte[]> objects) {
  static final Path FIXTURES = Path.of("src/test/resources/node-seal");
  static final SealOptions TINY = SealOptions.DEFAULT.allowInsecure();

  /** The objects, in their order. */
  enum Part {
    PARAMETERS,
    SECRET,
    PUBLIC,
    RELINEARIZATION,
    GALOIS,
    X,
    Y,
    SHORT
  }

  static Request fixture(String name) {
    return of(FIXTURES.resolve(name + ".request"));
  }

  static List<Request> fixtures() {
    return in(FIXTURES);
  }

  static List<Request> in(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.toString().endsWith(".request"))
          .sorted()
          .map(Request::of)
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Request of(Path file) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
      Map<Part, byte[]> objects = new EnumMap<>(Part.class);
      for (Part part : Part.values()) {
        byte[] object = new byte[(int) bytes.getLong(bytes.position() + 8)];
        bytes.get(object);
        objects.put(part, object);
      }
      return new Request(file, objects);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One of the four words of the name. */
  String word(int index) {
    return toString().split("-", -1)[index];
  }

  byte[] bytes(Part part) {
    return objects.get(part).clone();
  }

  InputStream open(Part part) {
    return new ByteArrayInputStream(objects.get(part));
  }

  SealScheme<?> parameters(InputStream in, SealOptions options) throws IOException {
    return switch (word(0)) {
      case "ckks" -> SealCkks.readParameters(in, options);
      case "bfv" -> SealBfv.readParameters(in, options);
      default -> SealBgv.readParameters(in, options);
    };
  }

  SealScheme<?> parameters(SealOptions options) throws IOException {
    return parameters(open(Part.PARAMETERS), options);
  }

  /** Reads some bytes as a part. */
  Object read(SealScheme<?> seal, Part part, byte[] bytes) throws IOException {
    var in = new ByteArrayInputStream(bytes);
    return switch (part) {
      case PARAMETERS -> parameters(in, TINY.maxBytes(1 << 20));
      case SECRET -> seal.readSecretKey(in);
      case PUBLIC -> seal.readPublicKey(in);
      case RELINEARIZATION -> seal.readRelinearizationKeys(in);
      case GALOIS -> seal.readGaloisKeys(in);
      case X, Y, SHORT -> seal.readCiphertext(in, -9, 9);
    };
  }

  /** The slots of each program's result, as the client worked them out in the clear. */
  Map<String, double[]> expected() throws IOException {
    Map<String, double[]> expected = new LinkedHashMap<>();
    for (String line :
        Files.readAllLines(file.resolveSibling(word(0) + "-" + word(1) + ".expected"))) {
      String[] words = line.split(" ", -1);
      expected.put(
          words[0],
          Arrays.stream(words).skip(1).mapToDouble(Double::parseDouble).toArray());
    }
    return expected;
  }

  @Override
  public String toString() {
    return file.getFileName().toString().replace(".request", "");
  }
}
