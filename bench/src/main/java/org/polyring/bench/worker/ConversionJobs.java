package org.polyring.bench.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.polyring.ByteFormat;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.bench.Inputs;
import org.polyring.encoding.CkksEncoder;

/** From a polynomial to slots or bytes, and back. */
final class ConversionJobs {
  /** Reads its own bytes back without copying them. */
  private static final class Buffer extends ByteArrayOutputStream {
    InputStream reader() {
      return new ByteArrayInputStream(buf, 0, count);
    }
  }

  private ConversionJobs() {}

  /** Decodes the complex slots a + ib. The twin encodes them. */
  static Job decode(Problem problem) {
    Ring ring = Ring.rns(problem.degree(), problem.primes());
    CkksEncoder encoder = CkksEncoder.of(problem.degree());
    double scale = 0x1p40;
    double[] a = problem.slotsA();
    double[] b = problem.slotsB();
    Poly plaintext = encoder.encode(a, b, scale, ring);
    var real = new double[a.length];
    var imaginary = new double[a.length];
    Poly encoded = ring.zero();
    // The two agree if decoding gives back what was encoded.
    return new Job(
            () -> encoder.decode(plaintext, scale, real, imaginary),
            () -> Job.reals(real, imaginary))
        .withTwin(new Job(() -> encoder.encode(a, b, scale, encoded), () -> Job.reals(a, b)));
  }

  /** Writes a polynomial to memory and reads it into another. The twin copies it twice. */
  static Job writeAndRead(Problem problem) {
    Ring ring = Ring.rns(problem.degree(), problem.primes());
    Poly value = Inputs.poly(ring, 1);
    Poly read = ring.zero();
    var buffer = new Buffer();
    Runnable throughBytes = () -> {
      buffer.reset();
      try {
        ByteFormat.write(value, buffer);
        ByteFormat.readInto(buffer.reader(), read);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
    Poly between = ring.zero();
    Poly copy = ring.zero();
    return new Job(throughBytes, () -> Stream.of(read.toBigIntegers()))
        .withTwin(new Job(
            () -> value.copyTo(between).copyTo(copy), () -> Stream.of(copy.toBigIntegers())));
  }
}
