package org.polyring.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.scheme.DryCkks;
import org.polyring.ir.internal.scheme.ExactIntegers;
import org.polyring.ir.internal.scheme.IntegerBackend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Session;

/** Runs a function in the clear on the client's arguments, to refuse those that would come back wrong. */
final class Rehearsal {
  private static final Key KEY = new Key.Dry();

  /** Gives the value of each parameter that is not encrypted, in turn. */
  private interface Cleartexts {
    Object next(Port port, Importer importer, Session session);
  }

  /** A refusal, and the values that caused it, which stay out of its message. */
  private record Misfit(IllegalArgumentException refusal, Object values) {}

  private final CompiledFunction function;
  private final Backend<?, ?> backend;
  private final List<Port> parameters;
  private final List<Port> results;
  private final List<Object> secrets;

  Rehearsal(
      CompiledFunction function,
      Backend<?, ?> backend,
      List<Port> parameters,
      List<Port> results,
      List<Object> secrets) {
    this.function = function.withOutput(text -> {});
    this.backend = backend;
    this.parameters = parameters.stream().map(Port::silent).toList();
    this.results = results.stream().map(Port::silent).toList();
    this.secrets = secrets;
  }

  /** Throws if the function would fail or be wrong with these arguments for its other parameters. */
  void check(List<Object> cleartexts) {
    List<Port> clear = parameters.stream().filter(Port::isCleartext).toList();
    Misfit misfit = misfit((port, importer, session) ->
        port.admit(cleartexts.get(clear.indexOf(port)), importer, KEY, session));
    if (misfit != null) {
      throw misfit.refusal;
    }
  }

  /**
   * Throws for what does not fit whatever the other arguments are. A value counts as independent of them if
   * it is the same when they are all zero and when they are all one.
   */
  void checkWithoutCleartexts() {
    Misfit first = misfitWithAll(0);
    if (first != null) {
      Misfit second = misfitWithAll(1);
      if (second != null && second.values.equals(first.values)) {
        throw first.refusal;
      }
    }
  }

  private @Nullable Misfit misfitWithAll(int value) {
    try {
      return misfit((port, importer, session) -> port.filled(value, KEY, session.machine()));
    } catch (IllegalArgumentException e) {
      // The stand-ins may be no valid arguments, as for a divisor.
      return null;
    }
  }

  private @Nullable Misfit misfit(Cleartexts cleartexts) {
    return backend instanceof IntegerBackend<?> integers
        ? wrap(integers, cleartexts)
        : overflow(((CkksBackend) backend).checking(), cleartexts);
  }

  private @Nullable Misfit overflow(DryCkks dry, Cleartexts cleartexts) {
    try {
      run(new Session(dry), cleartexts);
      return null;
    } catch (IllegalArgumentException e) {
      if (dry.misfit() == 0) {
        throw e;
      }
      return new Misfit(e, dry.misfit());
    }
  }

  /**
   * A wrap does no harm on the way, in a slot that the client drops, or where the result's type wraps alike.
   * So the results themselves are compared.
   */
  private @Nullable Misfit wrap(IntegerBackend<?> integers, Cleartexts cleartexts) {
    var exact = new ExactIntegers(integers, false);
    var outgrown = new ArrayList<Op>();
    List<Object> due = run(
        new Session(exact, (op, nanos, bitsLeft) -> {
          if (bitsLeft <= 0 && outgrown.isEmpty()) {
            outgrown.add(op);
          }
        }),
        cleartexts);
    BigInteger largest = exact.largestDecrypted();
    if (largest.shiftLeft(1).compareTo(BigInteger.valueOf(integers.modulus().t())) < 0) {
      return null;
    }
    List<Object> found = run(new Session(new ExactIntegers(integers, true)), cleartexts);
    for (int i = 0; i < due.size(); i++) {
      if (results.get(i).hasOwnType() && !due.get(i).equals(found.get(i))) {
        Op blamed = outgrown.isEmpty() ? function.op() : outgrown.get(0);
        String message = "result %s would wrap modulo t, from '%s' on: %s"
            .formatted(i, blamed.name(), integers.modulus().advice(largest));
        return new Misfit(function.program().refusal(blamed, message), due.get(i));
      }
    }
    return null;
  }

  private List<Object> run(Session session, Cleartexts cleartexts) {
    Iterator<Object> next = secrets.iterator();
    return function.run(
        session,
        (parameter, importer) -> Numbers.argument(parameter.index(), () -> {
          Port port = parameters.get(parameter.index());
          if (port.type instanceof KeyType) {
            return KEY;
          }
          if (port.isCleartext()) {
            return cleartexts.next(port, importer, session);
          }
          return Roles.takesZero(function.op(), parameter.index())
              ? port.filled(0, KEY, session.machine())
              : port.admit(next.next(), importer, KEY, session);
        }),
        (exporter, values) -> IntStream.range(0, values.length)
            .mapToObj(i -> results.get(i).isEncrypted()
                ? results.get(i).decrypt(values[i], KEY, session)
                : results.get(i).release(values[i], exporter, KEY, session))
            .toList());
  }
}
