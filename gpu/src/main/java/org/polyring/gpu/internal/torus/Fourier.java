package org.polyring.gpu.internal.torus;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.polyring.gpu.internal.shader.Exchange;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;

/**
 * The FFT of all polynomials of an accumulator at once, in one workgroup. A polynomial modulo X^N + 1 is
 * M = N/2 complex numbers modulo X^M - i: entry j has coefficients j and j + M. Its frequency f is its value
 * at root^(4·bitrev(f) + 1), with root = e^(iπ/N). A thread holds eight entries of one polynomial.
 */
final class Fourier {
  static final int REGISTER_BITS = 3, REGISTERS = 1 << REGISTER_BITS;

  /** The swizzle of an {@link Exchange} stays within so many slots. */
  private static final int SWIZZLED = 16;

  /** log2 M. */
  final int bits;

  /** The layout of entries. Frequencies are in layout 0. */
  final int top;

  private final Shader shader;
  private final Exchange exchange;
  private final Table twiddles;
  private final ComplexArray shared;

  /** Declares the next argument, a {@link #table}. */
  Fourier(Shader shader, int polynomials) {
    int slots = slots(shader.logDegree(), polynomials);
    this.shader = shader;
    this.bits = shader.logDegree() - 1;
    this.top = bits - REGISTER_BITS;
    this.exchange = new Exchange(shader, REGISTER_BITS);
    this.twiddles = shader.arguments().table();
    this.shared = new ComplexArray(shader.sharedWords(slots), shader.sharedWords(slots));
  }

  static int threads(int logDegree, int polynomials) {
    return polynomials << (logDegree - 1 - REGISTER_BITS);
  }

  static int workgroupBytes(int logDegree, int polynomials) {
    return 2 * Double.BYTES * slots(logDegree, polynomials);
  }

  private static int slots(int logDegree, int polynomials) {
    return (REGISTERS * threads(logDegree, polynomials) + SWIZZLED - 1) & -SWIZZLED;
  }

  /** M twiddles, of which block b of the stage with m blocks has number m + b; then the 2N powers of the root. */
  static double[] table(int degree) {
    int half = degree / 2;
    int[] exponents = new int[half + 2 * degree];
    exponents[1] = degree / 4;
    for (int node = 2; node < half; node++) {
      // X^2m - w splits into X^m - √w and X^m + √w.
      exponents[node] = exponents[node / 2] / 2 + node % 2 * half;
    }
    for (int e = 0; e < 2 * degree; e++) {
      exponents[half + e] = e;
    }
    double[] table = new double[2 * exponents.length];
    for (int i = 0; i < exponents.length; i++) {
      table[2 * i] = StrictMath.cos(Math.PI * exponents[i] / degree);
      table[2 * i + 1] = StrictMath.sin(Math.PI * exponents[i] / degree);
    }
    return table;
  }

  /** The forward transform on the host, in place: the real parts are the first half. */
  static void forward(double[] coefficients, double[] table) {
    int half = coefficients.length / 2;
    for (int gap = half / 2, node = 1; gap > 0; gap /= 2) {
      for (int first = 0; first < half; first += 2 * gap, node++) {
        double cos = table[2 * node], sin = table[2 * node + 1];
        for (int x = first, y = first + gap; x < first + gap; x++, y++) {
          double real = coefficients[y] * cos - coefficients[y + half] * sin;
          double imaginary = coefficients[y] * sin + coefficients[y + half] * cos;
          coefficients[y] = coefficients[x] - real;
          coefficients[y + half] = coefficients[x + half] - imaginary;
          coefficients[x] += real;
          coefficients[x + half] += imaginary;
        }
      }
    }
  }

  static List<Complex> each(IntFunction<Complex> register) {
    return IntStream.range(0, REGISTERS).mapToObj(register).toList();
  }

  /** The polynomial that this thread works on. */
  U32 polynomial() {
    return shader.thread().shiftRight(top);
  }

  /** The entry, or in layout 0 the frequency, that a register holds. */
  U32 index(int layout, int register) {
    return exchange.slot(layout).and((1 << bits) - 1).plus(register << layout);
  }

  /** X^e at the frequency of a register. */
  Complex monomial(U32 e, int register) {
    U32 exponent = index(0, register)
        .shiftLeft(Integer.SIZE - bits)
        .bitsReversed()
        .times(4)
        .plus(1);
    return Complex.of(
        twiddles.pair(exponent.times(e).and(2 * shader.degree() - 1).plus(1 << bits)));
  }

  List<Complex> forward(List<Complex> entries) {
    return transform(entries, false);
  }

  /** M times the inverse. */
  List<Complex> inverse(List<Complex> frequencies) {
    return transform(frequencies, true);
  }

  /** Lets the other threads {@link #read} these. Call a barrier before the next use of workgroup memory. */
  void share(int layout, List<Complex> registers) {
    U32 slot = exchange.slot(layout);
    for (int r = 0; r < REGISTERS; r++) {
      shared.set(exchange.address(slot, layout, r), registers.get(r));
    }
    shader.barrier();
  }

  Complex read(U32 polynomial, U32 index) {
    return shared.get(exchange.address(polynomial.shiftLeft(bits).plus(index), 0, 0));
  }

  private List<Complex> transform(List<Complex> in, boolean inverse) {
    List<Complex> registers = in;
    int layout = inverse ? 0 : top;
    for (int step = 0; step < bits; step++) {
      int bit = inverse ? step : bits - 1 - step, next = exchange.layoutOf(bit, 0, bits);
      if (next != layout) {
        share(layout, registers);
        U32 slot = exchange.slot(next);
        registers = each(r -> shared.get(exchange.address(slot, next, r)));
        layout = next;
      }
      registers = stage(registers, layout, bit, inverse);
    }
    return registers;
  }

  private List<Complex> stage(List<Complex> in, int layout, int bit, boolean inverse) {
    List<Complex> out = new ArrayList<>(in);
    int gap = 1 << (bit - layout), blocks = 1 << (bits - 1 - bit);
    for (int first = 0; first < REGISTERS; first += 2 * gap) {
      Complex w =
          Complex.of(twiddles.pair(index(layout, first).shiftRight(bit + 1).plus(blocks)));
      for (int r = first; r < first + gap; r++) {
        Complex x = in.get(r), y = inverse ? in.get(r + gap) : in.get(r + gap).times(w);
        out.set(r, x.plus(y));
        out.set(r + gap, inverse ? x.minus(y).times(w.conjugate()) : x.minus(y));
      }
    }
    return out;
  }
}
