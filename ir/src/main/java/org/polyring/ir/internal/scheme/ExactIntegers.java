package org.polyring.ir.internal.scheme;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.IntFunction;
import org.polyring.Ring;
import org.polyring.schemes.Ciphertext;

/**
 * Takes a program of BGV or BFV through integers that do not wrap at t. Its ciphertexts are empty, and
 * only name the values that it keeps for them. It serves one run, on one thread.
 */
public final class ExactIntegers implements Machine {
  /** Values are exact modulo t times this power of two, which bounds their size in any program. */
  private static final int EXACT_BITS = 128;

  /** A rotation by one substitutes this power of X for X. */
  private static final BigInteger GENERATOR = BigInteger.valueOf(5);

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Values(BigInteger[] entries, boolean coefficients) {
    BigInteger at(int i) {
      return entries[i];
    }

    BigInteger largest() {
      return Arrays.stream(entries).map(BigInteger::abs).reduce(BigInteger.ZERO, BigInteger::max);
    }
  }

  private final IntegerBackend<?> backend;
  private final boolean wraps;
  private final int degree;
  private final BigInteger t;
  private final BigInteger modulus;
  private final Map<Ciphertext, Values> held = new WeakHashMap<>();
  private BigInteger largestDecrypted = BigInteger.ZERO;

  /** If it {@code wraps}, it decrypts to the centred residues that the scheme would give. */
  public ExactIntegers(IntegerBackend<?> backend, boolean wraps) {
    this.backend = backend;
    this.wraps = wraps;
    this.degree = backend.parameters().degree();
    this.t = BigInteger.valueOf(backend.modulus().t());
    this.modulus = t.shiftLeft(EXACT_BITS);
  }

  /** Returns the largest magnitude that has been decrypted so far. */
  public BigInteger largestDecrypted() {
    return largestDecrypted;
  }

  private Values of(Ciphertext a) {
    return requireNonNull(held.get(a));
  }

  private Values of(Message message) {
    long[] words = message.integers(degree);
    return values(message.coefficients, i -> BigInteger.valueOf(words[i]));
  }

  private Values values(boolean coefficients, IntFunction<BigInteger> entry) {
    var entries = new BigInteger[degree];
    Arrays.setAll(entries, i -> {
      BigInteger value = entry.apply(i);
      return value.bitLength() > modulus.bitLength() ? value.remainder(modulus) : value;
    });
    return new Values(entries, coefficients);
  }

  private Ciphertext put(Values values, Ciphertext out) {
    held.put(out, values);
    return out;
  }

  @Override
  public Ciphertext encrypt(Message message, int level, BigInteger nominal, Key key) {
    return put(of(message), backend.newCiphertext());
  }

  @Override
  public Ciphertext trivial(Message message, int level, BigInteger scale, Ciphertext out) {
    return put(of(message), out);
  }

  /** An exact value is cut to 64 bits, as the type that it is decoded to would cut it. */
  @Override
  public Message decrypt(Ciphertext a, boolean coefficients, Key key) {
    Values values = of(a);
    largestDecrypted = largestDecrypted.max(values.largest());
    long[] words = new long[degree];
    Arrays.setAll(
        words,
        i -> wraps
            ? backend.modulus().centered(values.at(i).mod(t).longValue())
            : values.at(i).longValue());
    return new Message(words, coefficients);
  }

  private Values sum(Values a, Values b, boolean subtracts) {
    return values(
        a.coefficients, i -> subtracts ? a.at(i).subtract(b.at(i)) : a.at(i).add(b.at(i)));
  }

  private Values product(Values a, Values b) {
    if (!a.coefficients) {
      return values(false, i -> a.at(i).multiply(b.at(i)));
    }
    Ring ring = Ring.negacyclic(degree, modulus);
    return new Values(
        ring.fromBigIntegers(a.entries)
            .multiply(ring.fromBigIntegers(b.entries))
            .toCenteredBigIntegers(),
        true);
  }

  private Values substituted(Values a, long power) {
    Ring ring = Ring.negacyclic(degree, modulus);
    return new Values(
        ring.fromBigIntegers(a.entries).automorphism(power).toCenteredBigIntegers(), true);
  }

  private Values rotated(Values a, int step) {
    if (a.coefficients) {
      BigInteger order = BigInteger.valueOf(2L * degree);
      return substituted(a, GENERATOR.modPow(BigInteger.valueOf(step), order).longValue());
    }
    int row = backend.rowLength();
    return values(false, i -> a.at(i / row * row + (i + step) % row));
  }

  @Override
  public Ciphertext add(Ciphertext a, Ciphertext b, boolean subtracts, Ciphertext out) {
    return put(sum(of(a), of(b), subtracts), out);
  }

  @Override
  public Ciphertext add(Ciphertext a, Message b, boolean subtracts, Ciphertext out) {
    return put(sum(of(a), of(b), subtracts), out);
  }

  @Override
  public Ciphertext negate(Ciphertext a, Ciphertext out) {
    Values values = of(a);
    return put(values(values.coefficients, i -> values.at(i).negate()), out);
  }

  @Override
  public Ciphertext multiply(Ciphertext a, Ciphertext b, Ciphertext out) {
    return put(product(of(a), of(b)), out);
  }

  @Override
  public Ciphertext multiply(Ciphertext a, Message b, BigInteger scale, Ciphertext out) {
    return put(product(of(a), of(b)), out);
  }

  @Override
  public Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out) {
    Values operand = of(a);
    Values total = values(operand.coefficients, i -> BigInteger.ZERO);
    for (Matrix.Diagonal diagonal : matrix.diagonals()) {
      long[] words = diagonal.values().integers(backend.period(diagonal.values()));
      Values factor = values(false, i -> BigInteger.valueOf(words[i % words.length]));
      total = sum(total, product(factor, rotated(operand, diagonal.step())), false);
    }
    return put(total, out);
  }

  @Override
  public Ciphertext rotate(Ciphertext a, int step, Ciphertext out) {
    return put(rotated(of(a), step), out);
  }

  @Override
  public Ciphertext rotateByAny(Ciphertext a, int step, Ciphertext out) {
    return rotate(a, step, out);
  }

  @Override
  public Ciphertext swapRows(Ciphertext a, Ciphertext out) {
    Values values = of(a);
    return put(
        values.coefficients
            ? substituted(values, 2L * degree - 1)
            : values(false, i -> values.at(i ^ backend.rowLength())),
        out);
  }

  @Override
  public Ciphertext relinearize(Ciphertext a, Ciphertext out) {
    return put(of(a), out);
  }

  @Override
  public Ciphertext rescale(Ciphertext a, boolean scaled, Ciphertext out) {
    return put(of(a), out);
  }

  @Override
  public Ciphertext reduce(Ciphertext a, int level, Ciphertext out) {
    return put(of(a), out);
  }

  /** There is no noise, so this is the room that the values leave within ±t/2. */
  @Override
  public double bitsLeft(Ciphertext a) {
    return Math.log(t.doubleValue() / 2 / of(a).largest().doubleValue()) / Math.log(2);
  }
}
