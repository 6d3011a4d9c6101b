package org.polyring.ir;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;

/** The roles of a function in BGV, BFV or CKKS. {@link EncryptedFunction} says what each does. */
final class RlweFunction extends SchemeFunction {
  final Backend<?, ?> backend;
  final KeyRequest keyRequest;
  private final List<Port> parameters;
  private final List<Port> results;

  RlweFunction(
      Setup setup,
      Backend<?, ?> backend,
      KeyRequest keyRequest,
      List<Port> parameters,
      List<Port> results) {
    super(setup);
    this.backend = backend;
    this.keyRequest = keyRequest;
    this.parameters = List.copyOf(parameters);
    this.results = List.copyOf(results);
  }

  @Override
  RlweFunction with(Setup changed) {
    return new RlweFunction(changed, backend, keyRequest, parameters, results);
  }

  @Override
  int inputCount() {
    return parameters.stream().mapToInt(Port::ciphertextCount).sum();
  }

  @Override
  int outputCount() {
    return results.stream().mapToInt(Port::ciphertextCount).sum();
  }

  @Override
  String explain() {
    return backend.parameters().explain().strip() + "\nkeys: " + keyRequest + "\n";
  }

  @Override
  List<Object> run(List<Object> arguments) {
    requireCount("arguments", arguments.size(), count(port -> true));
    List<Object> secrets = select(arguments, Port::isEncrypted);
    List<Object> cleartexts = select(arguments, Port::isCleartext);
    try (SecretKey secret = backend.scheme().newSecretKey()) {
      Key key = Key.of(secret);
      // Encryption comes first, so that a wrong argument does not wait for the keys.
      List<Ciphertext> inputs = seal(key, secrets, backend.unseen());
      rehearsal(secrets).check(cleartexts);
      EvaluationKeys keys = secret.evaluationKeys(keyRequest, setup.listener()::keysMade);
      List<Object> values =
          call(inputs, cleartexts, key, session(backend.withKeys(keys, setup.device())));
      return IntStream.range(0, values.size())
          .mapToObj(i -> results.get(i).isEncrypted()
              ? results.get(i).decrypt(values.get(i), key, session(backend))
              : values.get(i))
          .toList();
    }
  }

  Session withKeys(EvaluationKeys keys) {
    Session keyed = session(backend.withKeys(keys, setup.device()));
    if (!keys.covers(keyRequest)) {
      throw new IllegalArgumentException(
          "the evaluation keys lack some that the program needs: " + Messages.brief(keyRequest));
    }
    return keyed;
  }

  List<Ciphertext> evaluate(
      Session keyed, List<? extends Ciphertext> inputs, List<Object> cleartexts) {
    requireEncryptedResults(results.stream().allMatch(Port::isEncrypted));
    requireCount("cleartext arguments", cleartexts.size(), count(port -> !port.isEncrypted()));
    return flatten(results, call(inputs, cleartexts, new Key.None(), keyed));
  }

  List<Object> decrypt(SecretKey key, List<? extends Ciphertext> outputs) {
    requireCount("ciphertexts to decrypt", outputs.size(), outputCount());
    Iterator<? extends Ciphertext> next = outputs.iterator();
    var values = new ArrayList<Object>();
    for (Port port : results) {
      if (port.isEncrypted()) {
        values.add(port.decrypt(port.take(next, false), Key.of(key), session(backend)));
      }
    }
    return List.copyOf(values);
  }

  /** Returns the parameters that the caller gives an argument for. */
  private List<Port> given() {
    return IntStream.range(0, parameters.size())
        .filter(i -> !(parameters.get(i).type instanceof KeyType) && !takesZero(i))
        .mapToObj(parameters::get)
        .toList();
  }

  /** Picks from a list that has an argument for each given parameter. */
  private List<Object> select(List<Object> arguments, Predicate<Port> which) {
    List<Port> ports = given();
    return IntStream.range(0, ports.size())
        .filter(i -> which.test(ports.get(i)))
        .mapToObj(arguments::get)
        .toList();
  }

  private boolean takesZero(int parameter) {
    return parameters.get(parameter).isEncrypted() && Roles.takesZero(function.op(), parameter);
  }

  private int count(Predicate<Port> which) {
    return (int) given().stream().filter(which).count();
  }

  private Session session(Backend<?, ?> on) {
    return new Session(on, setup::stepDone);
  }

  private Rehearsal rehearsal(List<Object> secrets) {
    return new Rehearsal(function, backend, parameters, results, secrets);
  }

  List<Ciphertext> encrypt(Key key, List<Object> arguments) {
    boolean whole = arguments.size() == count(port -> true);
    List<Object> secrets = whole ? select(arguments, Port::isEncrypted) : arguments;
    requireCount("arguments to encrypt", secrets.size(), count(Port::isEncrypted));
    List<Ciphertext> inputs = seal(key, secrets, backend);
    if (whole) {
      rehearsal(secrets).check(select(arguments, Port::isCleartext));
    } else {
      rehearsal(secrets).checkWithoutCleartexts();
    }
    return inputs;
  }

  private List<Ciphertext> seal(Key key, List<Object> arguments, Backend<?, ?> on) {
    Iterator<Object> next = arguments.iterator();
    var inputs = new ArrayList<Ciphertext>();
    for (int i = 0; i < parameters.size(); i++) {
      Port port = parameters.get(i);
      if (takesZero(i)) {
        inputs.addAll(port.ciphertexts(port.filled(0, key, on)));
      } else if (port.isEncrypted()) {
        Object sealed = Numbers.argument(
            i, () -> port.admit(next.next(), function.importer(), key, session(on)));
        inputs.addAll(port.ciphertexts(sealed));
      }
    }
    return List.copyOf(inputs);
  }

  /** Returns each encrypted result as the program's value, and each other one laid out as in JSON. */
  private List<Object> call(
      List<? extends Ciphertext> inputs, List<Object> cleartexts, Key key, Session session) {
    requireCount("ciphertexts", inputs.size(), inputCount());
    Iterator<? extends Ciphertext> encrypted = inputs.iterator();
    Iterator<Object> clear = cleartexts.iterator();
    // A device has a queue of its own.
    Session steps =
        setup.device() == null ? session.sideBySide(function.program().source()) : session;
    return function.run(
        steps,
        (parameter, importer) -> {
          Port port = parameters.get(parameter.index());
          if (port.type instanceof KeyType due) {
            return key.as(due.secret());
          }
          return Numbers.argument(
              parameter.index(),
              () -> port.isEncrypted()
                  ? port.take(encrypted, true)
                  : port.admit(clear.next(), importer, key, session));
        },
        (exporter, values) -> {
          steps.finish();
          return IntStream.range(0, values.length)
              .mapToObj(i -> results.get(i).isEncrypted()
                  ? values[i]
                  : results.get(i).release(values[i], exporter, key, session))
              .toList();
        });
  }

  private static List<Ciphertext> flatten(List<Port> ports, List<Object> values) {
    return IntStream.range(0, ports.size())
        .boxed()
        .flatMap(i -> ports.get(i).ciphertexts(values.get(i)).stream())
        .toList();
  }
}
