package org.polyring.schemes.internal.base;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.engine.HostBody;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.rules.Shape;

/** The bytes of a ciphertext. */
final class CiphertextFormat {
  /** A ciphertext, and the seed of its c1 if it may have one. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Stored(Value value, byte @Nullable [] seed) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Fields(Shape shape, byte @Nullable [] seed) {}

  private CiphertextFormat() {}

  static void write(Stored stored, BaseParameters parameters, OutputStream out) throws IOException {
    Shape shape = stored.value.shape();
    List<NttPoly> c = stored.value.polynomials(parameters.rules.chain);
    // The caller may have written into c1 since it was expanded.
    boolean seeded =
        stored.seed != null && Encryption.mask(stored.seed, c.get(1).ring()).equals(c.get(1));
    Consumer<ByteBuffer> header = fields -> {
      fields.putLong(parameters.fingerprint()).putLong(shape.key());
      fields.put((byte) shape.size()).put((byte) shape.level()).putDouble(shape.scale());
      fields.putDouble(shape.noise().deviationBits()).putDouble(shape.noise().peakBits());
      ContentsFormat.write(shape, parameters.slotCount(), fields);
      if (seeded) {
        fields.put(stored.seed);
      }
    };
    Header.write(out, Header.Kind.CIPHERTEXT, header, records -> {
      for (NttPoly polynomial : seeded ? c.subList(0, 1) : c) {
        ByteFormat.write(polynomial, records);
      }
    });
  }

  /** Takes memory as the bytes arrive. */
  static Stored read(InputStream in, BaseParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.CIPHERTEXT,
        (fields, version) -> readFields(fields, version, parameters),
        (header, records) -> readRecords(header, records, parameters));
  }

  private static Stored readRecords(Fields header, InputStream in, BaseParameters parameters)
      throws IOException {
    Ring ring = parameters.ring(header.shape.level());
    List<NttPoly> c = new ArrayList<>();
    while (c.size() < header.shape.size()) {
      c.add(
          c.size() == 1 && header.seed != null
              ? Encryption.mask(header.seed, ring)
              : ByteFormat.readNttPoly(in, ring));
    }
    return new Stored(new Value(header.shape, new HostBody(List.copyOf(c))), header.seed);
  }

  private static Fields readFields(ByteBuffer fields, int version, BaseParameters parameters) {
    parameters.keySpace().requireOwn("the ciphertext", fields);
    Shape stored = new Shape(
        fields.getLong(),
        Checks.range("the size of the ciphertext", fields.get(), 2, Shape.MAX_SIZE),
        parameters.rules.chain.requireLevel(fields.get()),
        parameters.rules.requireScale(fields.getDouble()),
        new NoiseEstimate(fields.getDouble(), fields.getDouble()),
        parameters.rules.contentsOfUnlabelled(),
        0,
        0);
    // Version 1 took the peak of a CKKS phase for that of values up to 1, and the rules correct it.
    Shape shape = version == 1
        ? parameters.rules.checked(stored)
        : ContentsFormat.read(stored, fields, parameters.slotCount());
    boolean seeded = shape.size() == 2 && fields.hasRemaining();
    return new Fields(shape, seeded ? Encryption.readSeed(fields) : null);
  }
}
