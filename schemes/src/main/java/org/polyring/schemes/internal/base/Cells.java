package org.polyring.schemes.internal.base;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;

/** Between the objects that users hold, and what the algebra computes on. Immutable. */
public final class Cells<C extends Ciphertext> {
  final BaseParameters parameters;
  private final Supplier<C> factory;

  /** The factory makes an empty {@link Cell} of the scheme's type. */
  public Cells(BaseParameters parameters, Supplier<C> factory) {
    this.parameters = parameters;
    this.factory = factory;
  }

  public C empty() {
    return factory.get();
  }

  /** A new ciphertext that takes over a value. */
  C of(Value value, byte @Nullable [] seed) {
    C ciphertext = empty();
    cell("the ciphertext", ciphertext).replace(value, seed);
    return ciphertext;
  }

  Cell<?> cell(String what, C ciphertext) {
    parameters.keySpace().requireOwn(what, ciphertext.parameters());
    return Checks.ours(ciphertext, Cell.class);
  }

  /** Refuses a ciphertext that is empty, or of other parameters. */
  public Value value(C ciphertext) {
    return cell("the ciphertext", ciphertext).value();
  }

  public Plain plain(Plaintext plaintext) {
    parameters.keySpace().requireOwn("the plaintext", plaintext.parameters());
    return Checks.ours(plaintext, Plain.class);
  }

  /** A matrix, given with the parameters that it was made for. */
  public PlainMatrix matrix(Object matrix, RlweParameters owner) {
    parameters.keySpace().requireOwn("the matrix", owner);
    return Checks.ours(matrix, PlainMatrix.class);
  }
}
