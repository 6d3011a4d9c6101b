package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import java.util.Collections;
import java.util.Random;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerScheme;

/**
 * A dry run of BGV or BFV for a function whose plain factors are not known yet. It takes random slots in
 * their place, which add about as much noise as any.
 */
final class NoiseProbe<C extends IntegerCiphertext> extends IntegerBackend<C> {
  private final long[] random;

  NoiseProbe(IntegerScheme<C> scheme, Class<C> kind, DryRun<C, long[]> run) {
    super(scheme, scheme.evaluator(run), kind, run);
    random = new Random(0).longs(parameters().degree(), 0, modulus().t()).toArray();
  }

  @Override
  public Ciphertext multiply(Ciphertext a, Message b, BigInteger scale, Ciphertext out) {
    return super.multiply(a, new Message(random, b.coefficients), scale, out);
  }

  @Override
  public Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out) {
    var diagonal = new Message(new Message(random, false).integers(rowLength()), false);
    int[] indices = matrix.diagonals().stream().mapToInt(Matrix.Diagonal::step).toArray();
    return super.transform(
        matrix(indices, Collections.nCopies(indices.length, diagonal)), a, level, out);
  }
}
