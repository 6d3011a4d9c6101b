package org.polyring.schemes.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.polyring.schemes.internal.Header.Kind;

class HeaderTest {
  private static final Kind KIND = Kind.TFHE_SECRET_KEY;

  private static byte[] object(int version) {
    return Header.toBytes(KIND, version, fields -> fields.putInt(42));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void theParserLearnsTheVersionAndOneObjectIsRead(int version) throws IOException {
    byte[] bytes = object(version);
    assertEquals(version == 1 ? 16 : 20, bytes.length);
    InputStream in = new ByteArrayInputStream(Arrays.copyOf(bytes, bytes.length + 7));
    assertEquals(
        List.of(42, version), Header.read(in, KIND, (fields, v) -> List.of(fields.getInt(), v)));
    assertEquals(7, in.available());
  }

  @Test
  void aSecretThatIsRefusedIsClosed() throws IOException {
    var closed = new AtomicInteger();
    AutoCloseable secret = closed::incrementAndGet;
    Header.Parser<AutoCloseable> parser = (fields, version) -> {
      fields.getInt();
      return secret;
    };
    byte[] whole = object(2), changed = object(2);
    changed[changed.length - 1] ^= 1;
    Header.read(new ByteArrayInputStream(whole), KIND, parser);
    assertEquals(0, closed.get());
    for (byte[] bad : List.of(changed, Arrays.copyOf(whole, whole.length - 1))) {
      assertThrows(
          IllegalArgumentException.class,
          () -> Header.read(new ByteArrayInputStream(bad), KIND, parser));
      assertThrows(
          IllegalArgumentException.class,
          () -> Header.read(
              new ByteArrayInputStream(bad),
              KIND,
              (fields, version) -> fields.getInt(),
              (name, records) -> secret));
    }
    assertThrows(
        IllegalArgumentException.class,
        () -> Header.read(new ByteArrayInputStream(whole), KIND, (fields, version) -> secret));
    assertEquals(5, closed.get());
  }

  @Test
  @SuppressWarnings("ByteBufferBackingArray") // All of the array must be zero.
  void noBufferKeepsTheFields() throws IOException {
    var buffers = new ArrayList<ByteBuffer>();
    Header.write(
        OutputStream.nullOutputStream(),
        KIND,
        fields -> buffers.add(fields.putInt(42)),
        records -> {});
    assertThrows(
        IllegalStateException.class,
        () -> Header.toBytes(KIND, 2, fields -> {
          buffers.add(fields.putInt(42));
          throw new IllegalStateException();
        }));
    assertTrue(Header.<Boolean>read(
        new ByteArrayInputStream(object(2)),
        KIND,
        (fields, version) -> buffers.add(fields) && fields.getInt() == 42));
    assertThrows(
        IllegalArgumentException.class,
        () -> Header.read(
            new ByteArrayInputStream(object(2)), KIND, (fields, version) -> buffers.add(fields)));
    assertEquals(4, buffers.size());
    for (ByteBuffer buffer : buffers) {
      assertArrayEquals(new byte[buffer.array().length], buffer.array());
    }
  }
}
