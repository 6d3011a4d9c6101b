package org.polyring.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.client.SchemeChoice;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.Packing;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.dialect.lwe.LweTypes.PlaintextType;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Machine;
import org.polyring.ir.internal.scheme.Message;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.Ciphertext;

/** A parameter or a result of an encrypted function, and the way between it and the caller's values. */
final class Port {
  final ValueType type;
  private final Op entry;
  private final Backend<?, ?> backend;

  /** The client's function that encrypts or decrypts it, if the program has one. */
  private final @Nullable CompiledFunction helper;

  Port(ValueType type, Op entry, Backend<?, ?> backend, @Nullable CompiledFunction helper) {
    this.type = type;
    this.entry = entry;
    this.backend = backend;
    this.helper = helper;
  }

  boolean isEncrypted() {
    return Types.element(type) instanceof CiphertextType;
  }

  /** Whether it is a parameter whose argument the server gives. */
  boolean isCleartext() {
    return !isEncrypted() && !(type instanceof KeyType);
  }

  /** Whether the caller's values have a type of the program, and are not just the slots. */
  boolean hasOwnType() {
    return helper != null || !hasSlots();
  }

  /** Returns this port with a helper that prints nothing. */
  Port silent() {
    return new Port(type, entry, backend, helper == null ? null : helper.withOutput(text -> {}));
  }

  int ciphertextCount() {
    return isEncrypted() ? Types.size(type) : 0;
  }

  private PlaintextSpace space() {
    return Types.element(type) instanceof CiphertextType ciphertext
        ? ciphertext.plain()
        : ((PlaintextType) Types.element(type)).plain();
  }

  private boolean hasSlots() {
    return isEncrypted() || Types.element(type) instanceof PlaintextType;
  }

  private boolean hasCoefficients() {
    return space().encoding().packing() == Packing.COEFFICIENT;
  }

  /** Turns an argument into the program's value. Without a helper, it lists the slots. */
  Object admit(Object given, Importer importer, Key key, Session session) {
    if (helper != null) {
      return helper.run(
          session,
          (parameter, own) -> parameter.type() instanceof KeyType due
              ? key.as(due.secret())
              : own.value(given, parameter.type()),
          (exporter, results) -> results[0]);
    }
    if (!hasSlots()) {
      return importer.value(given, type);
    }
    var elements = new ArrayList<Object>();
    collect(
        given, 0, slots -> elements.add(seal(message(slots, importer), key, session.machine())));
    return value(elements);
  }

  /** Returns the program's value with one number throughout. Each ciphertext is a fresh encryption. */
  Object filled(int number, Key key, Machine on) {
    if (!hasSlots()) {
      return filled(type, number);
    }
    Message message = backend.message(filled(backend.slotType(), number), 0, 1, hasCoefficients());
    return value(
        Stream.generate(() -> seal(message, key, on)).limit(Types.size(type)).toList());
  }

  private static Cells filled(ValueType type, int number) {
    if (!Types.isNumeric(type)) {
      throw new IllegalArgumentException("no number fills a value of this type");
    }
    if (number == 0) {
      return Cells.zeros(type);
    }
    return Types.kind(type) instanceof Real
        ? Cells.ofReals(type, i -> number)
        : Cells.ofIntegers(type, i -> BigInteger.valueOf(number));
  }

  private Object seal(Message message, Key key, Machine on) {
    return Types.element(type) instanceof CiphertextType ciphertext
        ? on.encrypt(message, ciphertext.level(), space().encoding().scale(), key)
        : message;
  }

  private void collect(@Nullable Object given, int axis, Consumer<@Nullable Object> element) {
    if (axis == Types.shape(type).size()) {
      element.accept(given);
    } else {
      Numbers.list(given, Types.shape(type).get(axis))
          .forEach(item -> collect(item, axis + 1, element));
    }
  }

  private Message message(@Nullable Object given, Importer importer) {
    List<?> slots =
        given instanceof Number || given instanceof Boolean ? List.of(given) : Numbers.list(given);
    int room =
        hasCoefficients() ? backend.parameters().degree() : backend.parameters().slotCount();
    if (slots.isEmpty() || slots.size() > room) {
      throw new IllegalArgumentException(
          "expected 1 to " + room + " slots, but found " + slots.size());
    }
    var cells = (Cells)
        importer.value(slots, new RankedTensorType(List.of(slots.size()), backend.slotType()));
    return backend.message(cells, 0, slots.size(), hasCoefficients());
  }

  private Object value(List<?> elements) {
    return type instanceof RankedTensorType tensor
        ? Cells.ofElements(tensor.element(), tensor.size(), elements::get)
        : elements.get(0);
  }

  private List<Object> elements(Object value) {
    return value instanceof Cells cells ? Numbers.view(cells.size(), cells::get) : List.of(value);
  }

  List<Ciphertext> ciphertexts(Object value) {
    return elements(value).stream()
        .map(element -> Session.defined(element, Ciphertext.class))
        .toList();
  }

  /**
   * Takes this port's ciphertexts from a list. An argument must reach its type's level, while a
   * result may lie below it.
   */
  Object take(Iterator<? extends Ciphertext> next, boolean isArgument) {
    var due = (CiphertextType) Types.element(type);
    var taken = new ArrayList<Ciphertext>();
    while (taken.size() < ciphertextCount()) {
      Ciphertext given = next.next();
      if (!given.parameters().equals(backend.parameters())) {
        throw new IllegalArgumentException("a ciphertext has other parameters than the program");
      }
      if (given.size() > due.space().size()
          || (isArgument ? given.level() < due.level() : given.level() > due.level())) {
        throw new IllegalArgumentException(
            "a ciphertext has level %s and size %s, but the program's %s is %s"
                .formatted(
                    given.level(),
                    given.size(),
                    isArgument ? "parameter" : "result",
                    Messages.brief(due)));
      }
      taken.add(backend.lowered(given, due.level()));
    }
    return value(taken);
  }

  /** Returns a result that is not encrypted, laid out as in JSON. A helper may unpack it. */
  Object release(Object value, Exporter exporter, Key key, Session session) {
    if (helper != null) {
      return open(helper, value, key, session);
    }
    return hasSlots()
        ? slots(value, element -> Session.defined(element, Message.class))
        : exporter.value(value, type);
  }

  Object decrypt(Object value, Key key, Session session) {
    return helper != null
        ? open(helper, value, key, session)
        : slots(value, element -> session
            .machine()
            .decrypt(Session.defined(element, Ciphertext.class), hasCoefficients(), key));
  }

  private static Object open(CompiledFunction helper, Object value, Key key, Session session) {
    return helper.run(
        session,
        (parameter, importer) ->
            parameter.type() instanceof KeyType due ? key.as(due.secret()) : value,
        (exporter, results) ->
            exporter.value(results[0], helper.signature().resultTypes().get(0)));
  }

  private Object slots(Object value, Function<Object, Message> message) {
    int count = SchemeChoice.slotsInUse(entry, space(), backend);
    List<Object> rows = elements(value).stream()
        .<Object>map(element -> {
          Cells cells = Cells.zeros(backend.slotType(), count);
          message.apply(element).store(cells, 0, count);
          return Numbers.view(count, i -> Numbers.load(cells, i));
        })
        .toList();
    return Exporter.nested(rows::get, Types.shape(type), 0, 0);
  }
}
