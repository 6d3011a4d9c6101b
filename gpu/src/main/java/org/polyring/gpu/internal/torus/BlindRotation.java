package org.polyring.gpu.internal.torus;

import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.polyring.Poly;
import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.F64;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Unsigned;
import org.polyring.gpu.internal.shader.Words;
import org.polyring.schemes.internal.lookup.LookupEngine;
import org.polyring.schemes.internal.lookup.LookupKey;

/**
 * The blind rotation and the extraction of {@link LookupEngine}. One workgroup takes one lookup through
 * all bits of the key, with the accumulator in registers, as doubles in [-1/2, 1/2].
 *
 * <p>The arguments are those that {@link Body} declares.
 *
 * @param polynomials k + 1
 */
record BlindRotation(int polynomials, int baseBits, int levels, int blockSize, int modulusBits)
    implements Kernel {
  static BlindRotation of(LookupKey key) {
    LookupKey.Decomposition gadget = key.rotation();
    return new BlindRotation(
        key.rank() + 1, gadget.baseBits(), gadget.levels(), key.blockSize(), key.modulusBits());
  }

  /** One row of a GGSW ciphertext as the kernel reads it: its frequencies over M, by register and then by thread. */
  long[] row(List<Poly> parts, double[] table) {
    int degree = parts.get(0).ring().degree(), half = degree / 2;
    int threads = polynomials * half / Fourier.REGISTERS;
    long[] words = new long[polynomials * degree];
    for (int part = 0; part < polynomials; part++) {
      double[] spectrum = points(parts.get(part).array(0));
      Fourier.forward(spectrum, table);
      for (int f = 0; f < half; f++) {
        int pair = f % Fourier.REGISTERS * threads + (part * half + f) / Fourier.REGISTERS;
        words[2 * pair] = Double.doubleToRawLongBits(spectrum[f] / half);
        words[2 * pair + 1] = Double.doubleToRawLongBits(spectrum[f + half] / half);
      }
    }
    return words;
  }

  /** Residues as points of the torus. */
  double[] points(long[] residues) {
    return LongStream.of(residues)
        .mapToDouble(word -> 0x1p-64 * (double) (word << (Long.SIZE - modulusBits)))
        .toArray();
  }

  @Override
  public String label() {
    return "blind rotation";
  }

  @Override
  public int threads(int logDegree) {
    return Fourier.threads(logDegree, polynomials);
  }

  @Override
  public void write(Shader shader) {
    new Body(shader).write();
  }

  private final class Body {
    private final Shader shader;
    private final Fourier fourier;

    /** n. */
    private final U32 keyBits;

    private final Words exponents;
    private final Table key;
    private final Table testPolynomial;
    private final Words out;

    Body(Shader shader) {
      Arguments arguments = shader.arguments();
      U32 lookup = shader.group(0);
      this.shader = shader;
      fourier = new Fourier(shader, polynomials);
      keyBits = arguments.number();
      exponents = arguments.data().from(lookup.times(keyBits.plus(1)));
      key = arguments.table();
      // First comes the word at which each lookup's polynomial starts.
      Table tests = arguments.table();
      testPolynomial = tests.from(tests.word(lookup).narrowed());
      out = arguments.data().from(lookup.times((polynomials - 1L) * shader.degree() + 1));
    }

    void write() {
      U32 blocks = shader.arguments().number();
      var accumulator = ComplexArray.holding(shader, start());
      shader.loop(blocks, block -> {
        List<Complex> old = accumulator.all();
        List<Complex> change = externalProduct(blockSize == 1 ? moved(old, block) : old, block);
        accumulator.setAll(
            Fourier.each(r -> old.get(r).plus(change.get(r).fraction()).fraction()));
      });
      extract(accumulator.all());
    }

    private U32 exponent(U32 i) {
      return exponents.get(i).narrowed();
    }

    /** Zero masks, and X^e[n] times the test polynomial. */
    private List<Complex> start() {
      Unsigned.Condition isMask = fourier.polynomial().isBelow(polynomials - 1);
      U32 e = exponent(keyBits);
      return Fourier.each(r -> timesMonomial(
              e,
              r,
              j -> new Complex(
                  testPolynomial.word(j).asDouble(),
                  testPolynomial.word(j.plus(shader.degree() / 2)).asDouble()))
          .map(x -> shader.f64(0).where(isMask, x)));
    }

    /** A register of X^e times the polynomial with these entries, where X^M = i. */
    private Complex timesMonomial(U32 e, int register, Function<U32, Complex> entries) {
      U32 source = fourier.index(fourier.top, register).minus(e);
      return entries
          .apply(source.and((1 << fourier.bits) - 1))
          .turnedBack(source.shiftRight(fourier.bits));
    }

    /** (X^e[i] - 1) times the accumulator. */
    private List<Complex> moved(List<Complex> accumulator, U32 i) {
      U32 e = exponent(i);
      fourier.share(fourier.top, accumulator);
      List<Complex> difference =
          Fourier.each(r -> timesMonomial(e, r, j -> fourier.read(fourier.polynomial(), j))
              .minus(accumulator.get(r))
              .fraction());
      shader.barrier();
      return difference;
    }

    /** The sum over a block's bits, level by level from the top: each digit is the rounding of what is left. */
    private List<Complex> externalProduct(List<Complex> points, U32 block) {
      var rest = ComplexArray.holding(shader, points);
      var sum = ComplexArray.holding(shader, zeros());
      shader.loop(shader.u32(levels), fromTop -> {
        List<Complex> scaled = rest.all().stream()
            .map(z -> z.map(x -> x.times(Math.scalb(1.0, baseBits))))
            .toList();
        rest.setAll(scaled.stream().map(Complex::fraction).toList());
        fourier.share(
            0, fourier.forward(scaled.stream().map(z -> z.map(F64::rounded)).toList()));
        U32 level = shader.u32(levels - 1).minus(fromTop);
        if (blockSize == 1) {
          sum.setAll(timesRows(block, level, sum.all()));
        } else {
          shader.loop(
              shader.u32(blockSize), j -> addBit(sum, block.times(blockSize).plus(j), level));
        }
        shader.barrier();
      });
      return fourier.inverse(sum.all());
    }

    private void addBit(ComplexArray sum, U32 i, U32 level) {
      List<Complex> product = timesRows(i, level, zeros()), old = sum.all();
      U32 e = exponent(i);
      sum.setAll(Fourier.each(
          r -> product.get(r).timesPlus(fourier.monomial(e, r), old.get(r).minus(product.get(r)))));
    }

    /** A sum, plus the shared digits of every polynomial times their rows of bit i's GGSW. */
    private List<Complex> timesRows(U32 i, U32 level, List<Complex> start) {
      int threads = threads(shader.logDegree());
      var sum = ComplexArray.holding(shader, start);
      shader.loop(shader.u32(polynomials), part -> {
        U32 row = i.times(polynomials).plus(part).times(levels).plus(level);
        U32 first = row.times((long) Fourier.REGISTERS * threads).plus(shader.thread());
        List<Complex> old = sum.all();
        sum.setAll(Fourier.each(r -> fourier
            .read(part, fourier.index(0, r))
            .timesPlus(Complex.of(key.pair(first.plus((long) r * threads))), old.get(r))));
      });
      return sum.all();
    }

    private List<Complex> zeros() {
      return Fourier.each(r -> new Complex(shader.f64(0), shader.f64(0)));
    }

    private void extract(List<Complex> accumulator) {
      Words own = out.from(fourier.polynomial().shiftLeft(shader.logDegree()));
      shader.when(
          fourier.polynomial().isBelow(polynomials - 1),
          () -> {
            for (int r = 0; r < Fourier.REGISTERS; r++) {
              U32 j = fourier.index(fourier.top, r);
              store(own, j, accumulator.get(r).real());
              store(own, j.plus(shader.degree() / 2), accumulator.get(r).imaginary());
            }
          },
          () -> {
            U32 j = fourier.index(fourier.top, 0);
            shader.when(j.isZero(), () -> store(own, j, accumulator.get(0).real()));
          });
    }

    /** Coefficient j goes to word -j, negated unless it is the first. */
    private void store(Words words, U32 j, F64 point) {
      int bits = Math.min(modulusBits, Long.SIZE - 1);
      F64 scaled = point.where(j.isZero(), point.negated()).times(Math.scalb(1.0, bits));
      U64 word = (bits == modulusBits ? scaled.rounded() : scaled).truncated();
      words.set(j.negated().and(shader.degree() - 1), word.shiftLeft(Long.SIZE - bits));
    }
  }
}
