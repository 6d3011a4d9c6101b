package org.polyring.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.CkksBackend;
import org.polyring.ir.internal.scheme.ExactIntegers;
import org.polyring.ir.internal.scheme.IntegerBackend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Misfit;
import org.polyring.ir.internal.scheme.Session;

/** Runs a function in the clear on the client's arguments, to refuse those that would come back wrong. */
final class Rehearsal {
  private static final Key KEY = new Key.Dry();

  /** Gives the value of each parameter that is not encrypted, in turn. */
  private interface Cleartexts {
    Object next(Port port, Importer importer, Session session);
  }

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
    rehearse(
        (port, importer, session) ->
            port.admit(cleartexts.get(clear.indexOf(port)), importer, KEY, session),
        misfit -> true);
  }

  /**
   * Throws for what does not fit whatever the other arguments are. A value counts as independent of them if
   * it is the same when they are all zero and when they are all one.
   */
  void checkWithoutCleartexts() {
    Set<Misfit> withZeros = new HashSet<>(), withBoth = new HashSet<>();
    try {
      rehearse(all(0), misfit -> {
        withZeros.add(misfit);
        return false;
      });
    } catch (IllegalArgumentException e) {
      // The stand-ins may be no valid arguments, as for a divisor.
    }
    try {
      if (!withZeros.isEmpty()) {
        rehearse(all(1), misfit -> withZeros.contains(misfit) && withBoth.add(misfit));
      }
    } catch (IllegalArgumentException e) {
      if (!withBoth.isEmpty()) {
        throw e;
      }
    }
  }

  private static Cleartexts all(int value) {
    return (port, importer, session) -> port.filled(value, KEY, session.machine());
  }

  /** Goes on past each value that does not fit, until it meets one that it {@code refuses}. */
  private void rehearse(Cleartexts cleartexts, Predicate<Misfit> refuses) {
    if (backend instanceof IntegerBackend<?> integers) {
      compareWithExact(integers, cleartexts, refuses);
    } else {
      run(new Session(((CkksBackend) backend).checking(refuses)), cleartexts);
    }
  }

  /**
   * A wrap does no harm on the way, in a slot that the client drops, or where the result's type wraps alike.
   * So the results themselves are compared.
   */
  private void compareWithExact(
      IntegerBackend<?> integers, Cleartexts cleartexts, Predicate<Misfit> refuses) {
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
      return;
    }
    List<Object> found = run(new Session(new ExactIntegers(integers, true)), cleartexts);
    int place = 0;
    for (int i = 0; i < due.size(); i++) {
      List<Object> right = elements(due.get(i)).toList(),
          wrapped = elements(found.get(i)).toList();
      for (int j = 0; j < right.size() && results.get(i).hasOwnType(); j++, place++) {
        boolean same = right.size() == wrapped.size() && right.get(j).equals(wrapped.get(j));
        if (!same && refuses.test(new Misfit(place, right.get(j)))) {
          Op blamed = outgrown.isEmpty() ? function.op() : outgrown.get(0);
          String message = "result %s would wrap modulo t, from '%s' on: %s"
              .formatted(i, blamed.name(), integers.modulus().advice(largest));
          throw function.program().refusal(blamed, message);
        }
      }
    }
  }

  private static Stream<Object> elements(Object result) {
    return result instanceof List<?> items
        ? items.stream().flatMap(Rehearsal::elements)
        : Stream.of(result);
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
