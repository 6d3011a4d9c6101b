package org.polyring.ir;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;

/**
 * A function in HEIR's lwe, bgv or ckks dialect, compiled with its client functions. Immutable and
 * thread-safe.
 *
 * <p>{@link #run} does everything. With the roles apart, the client calls {@link #newSecretKey},
 * {@code encrypt} and {@link #decrypt}, and the server calls {@link Evaluator#evaluate}, which takes
 * no secret. Between them go flat lists of ciphertexts: those of each encrypted parameter or result
 * in turn, a tensor's in row-major order.
 *
 * <p>Cleartext arguments are as for {@link CompiledFunction#call}, and results as for {@link
 * CompiledFunction#callPlain}. A ciphertext that the program has no client function for stands for
 * the list of its slots; a shorter list, or one number, repeats.
 */
public final class EncryptedFunction {
  /** How to compile. Immutable. */
  public static final class Options {
    /** The program's own entry, and only secure parameters. */
    public static final Options DEFAULT = new Options(null, false, 0, null);

    final @Nullable String entry;
    final boolean insecure;

    /** Zero where the caller has left the choice to us. */
    final double bootstrapRange;

    final @Nullable Executor executor;

    private Options(
        @Nullable String entry,
        boolean insecure,
        double bootstrapRange,
        @Nullable Executor executor) {
      this.executor = executor;
      this.bootstrapRange = bootstrapRange;
      this.entry = entry;
      this.insecure = insecure;
    }

    /** Returns these options with the name of the function to compile. */
    public Options entry(String name) {
      return new Options(requireNonNull(name), insecure, bootstrapRange, executor);
    }

    /** Returns these options, but accepts parameters below 128-bit security: for tests only. */
    public Options allowInsecure() {
      return new Options(entry, true, bootstrapRange, executor);
    }

    /**
     * Returns these options with the largest magnitude that {@code ckks.bootstrap} meets. Its error
     * is in proportion to that, and the dry run refuses larger values. The default is
     * the first prime over 256 times the scale, kept between 1 and 16.
     */
    public Options bootstrapRange(double range) {
      if (!(range > 0)) {
        throw new IllegalArgumentException("the range of bootstrapping must be positive");
      }
      return new Options(entry, insecure, range, executor);
    }

    /**
     * Returns these options with threads that help the calling one: with making keys, with the limbs
     * of each op, and with ops that do not depend on each other. No result changes.
     */
    public Options executor(Executor helpers) {
      return new Options(entry, insecure, bootstrapRange, requireNonNull(helpers));
    }
  }

  /** Follows the work, on the thread that does it. */
  public interface Listener {
    /** Is told what fraction of the evaluation keys {@link #run} has made. */
    default void keysMade(double fraction) {}

    /**
     * Is told of each step that gave a ciphertext.
     *
     * @param op the name of its op, such as {@code bgv.mul}
     * @param line where the op stands
     * @param bitsLeft the estimated noise budget of the result, or for CKKS its precision
     */
    default void stepDone(String op, int line, Duration time, double bitsLeft) {}
  }

  /** The server's role: the function with its evaluation keys. Immutable and thread-safe. */
  public final class Evaluator {
    private final Session keyed;

    private Evaluator(EvaluationKeys keys) {
      keyed = session(backend.withKeys(keys, device));
      if (!keys.covers(keyRequest)) {
        throw new IllegalArgumentException(
            "the evaluation keys lack some that the program needs: " + Messages.brief(keyRequest));
      }
    }

    /**
     * Runs the function, and writes to no input. A result may be one of the inputs.
     *
     * @param inputs what {@code encrypt} returned; of other ciphertexts, the caller vouches that the values fit
     * @param cleartexts one argument for each parameter that is not encrypted
     * @throws ProgramException if an op fails, as when the noise outgrows the parameters
     * @throws IllegalArgumentException if the arguments do not suit the parameters, or the function
     *     takes a key or has a result that is not encrypted
     */
    public List<Ciphertext> evaluate(List<? extends Ciphertext> inputs, Object... cleartexts) {
      if (!results.stream().allMatch(Port::isEncrypted)) {
        throw new IllegalArgumentException(
            "the function has a result that is not encrypted, so it can only be run as a whole");
      }
      requireCount("cleartext arguments", cleartexts.length, count(port -> !port.isEncrypted()));
      return flatten(results, call(inputs, Arrays.asList(cleartexts), new Key.None(), keyed));
    }
  }

  private final CompiledFunction function;
  private final Backend<?, ?> backend;
  private final KeyRequest keyRequest;
  private final List<Port> parameters;
  private final List<Port> results;
  private final @Nullable Listener listener;
  private final @Nullable Accelerator device;

  EncryptedFunction(
      CompiledFunction function,
      Backend<?, ?> backend,
      KeyRequest keyRequest,
      List<Port> parameters,
      List<Port> results,
      @Nullable Listener listener,
      @Nullable Accelerator device) {
    this.device = device;
    this.function = function;
    this.backend = backend;
    this.keyRequest = keyRequest;
    this.parameters = parameters;
    this.results = results;
    this.listener = listener;
  }

  /** Returns the scheme, which has the parameters and reads keys and ciphertexts from bytes. */
  public Scheme<?, ?> scheme() {
    return backend.scheme();
  }

  /** Returns the evaluation keys that the function needs, to ask of a secret key. */
  public KeyRequest keyRequest() {
    return keyRequest;
  }

  /** Draws a secret key. */
  public SecretKey newSecretKey() {
    return scheme().newSecretKey();
  }

  /** Returns the number of ciphertexts that evaluation takes. */
  public int inputCount() {
    return parameters.stream().mapToInt(Port::ciphertextCount).sum();
  }

  /** Returns the number of ciphertexts that evaluation gives. */
  public int outputCount() {
    return results.stream().mapToInt(Port::ciphertextCount).sum();
  }

  /** Returns the writer and reader of this function's inputs and results. It hashes the program's text. */
  public CiphertextFiles files() {
    return new CiphertextFiles(this, function.program(), function.op());
  }

  /** Returns this function with a listener. */
  public EncryptedFunction withListener(Listener follower) {
    return new EncryptedFunction(
        function, backend, keyRequest, parameters, results, requireNonNull(follower), device);
  }

  /**
   * Returns this function with a device, on which {@link #run} and its evaluators compute. Secrets,
   * encryption and decryption stay on the host.
   */
  public EncryptedFunction withAccelerator(Accelerator accelerator) {
    return new EncryptedFunction(
        function, backend, keyRequest, parameters, results, listener, requireNonNull(accelerator));
  }

  /** Returns this function with another place for what it prints. The default is System.out. */
  public EncryptedFunction withOutput(Consumer<String> printed) {
    return new EncryptedFunction(
        function.withOutput(printed), backend, keyRequest, parameters, results, listener, device);
  }

  /** Returns the lowered steps, the parameters and the keys. The text is for people, and may change. */
  public String explain() {
    return function.steps() + scheme().parameters().explain().strip() + "\nkeys: " + keyRequest
        + "\n";
  }

  /**
   * Makes keys, encrypts, evaluates and decrypts. A dry run first refuses values that would not fit.
   *
   * @param arguments one for each parameter, encrypted or not, except keys and encryptions of zero
   * @throws ProgramException if an op fails, as when the noise or a value outgrows the parameters
   * @throws IllegalArgumentException if an argument does not suit its parameter
   */
  public List<Object> run(Object... arguments) {
    requireCount("arguments", arguments.length, count(port -> true));
    List<Object> secrets = select(Arrays.asList(arguments), Port::isEncrypted);
    List<Object> cleartexts = select(Arrays.asList(arguments), Port::isCleartext);
    try (SecretKey secret = newSecretKey()) {
      Key key = Key.of(secret);
      // Encryption comes first, so that a wrong argument does not wait for the keys.
      List<Ciphertext> inputs = seal(key, secrets, backend.unseen());
      rehearsal(secrets).check(cleartexts);
      EvaluationKeys keys =
          secret.evaluationKeys(keyRequest, listener == null ? fraction -> {} : listener::keysMade);
      List<Object> values = call(inputs, cleartexts, key, session(backend.withKeys(keys, device)));
      return IntStream.range(0, values.size())
          .mapToObj(i -> results.get(i).isEncrypted()
              ? results.get(i).decrypt(values.get(i), key, session(backend))
              : values.get(i))
          .toList();
    }
  }

  /**
   * Encrypts one argument for each encrypted parameter, and adds the zeros that the function takes. A dry
   * run refuses values that would not fit.
   *
   * <p>If the function has parameters that are not encrypted, give an argument for every parameter, as to {@link
   * #run}, and the dry run checks all of it. By leaving those out, the caller vouches that the values which
   * depend on them fit.
   *
   * @throws ProgramException if an op would fail, or a value would outgrow the parameters
   * @throws IllegalArgumentException if an argument does not suit its parameter, or the program's
   *     client functions take the secret key
   */
  public List<Ciphertext> encrypt(PublicKey key, Object... arguments) {
    return encrypt(Key.of(key), Arrays.asList(arguments));
  }

  /** As {@link #encrypt(PublicKey, Object...)}, with whichever key the client functions take. */
  public List<Ciphertext> encrypt(SecretKey key, Object... arguments) {
    return encrypt(Key.of(key), Arrays.asList(arguments));
  }

  /**
   * Returns the server's role.
   *
   * @throws IllegalArgumentException if the keys have other parameters, or do not cover {@link #keyRequest}
   */
  public Evaluator evaluator(EvaluationKeys keys) {
    return new Evaluator(keys);
  }

  /** As {@link #evaluator(EvaluationKeys)}, but it computes on a device. Its results have the same bits. */
  public Evaluator evaluator(EvaluationKeys keys, Accelerator accelerator) {
    return withAccelerator(accelerator).evaluator(keys);
  }

  /**
   * Decrypts what evaluation gave, into one value for each encrypted result. The errors of CKKS
   * values can give away the key, so keep them to its owner.
   */
  public List<Object> decrypt(SecretKey key, List<? extends Ciphertext> outputs) {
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

  private void requireCount(String what, int found, int due) {
    if (found != due) {
      throw new IllegalArgumentException("@%s takes %s %s, but got %s"
          .formatted(Messages.brief(Functions.name(function.op())), due, what, found));
    }
  }

  private Session session(Backend<?, ?> on) {
    Listener follower = listener;
    return new Session(
        on,
        follower == null
            ? (op, nanos, bitsLeft) -> {}
            : (op, nanos, bitsLeft) ->
                follower.stepDone(op.name(), function.line(op), Duration.ofNanos(nanos), bitsLeft));
  }

  private Rehearsal rehearsal(List<Object> secrets) {
    return new Rehearsal(function, backend, parameters, results, secrets);
  }

  private List<Ciphertext> encrypt(Key key, List<Object> arguments) {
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
    return function.run(
        session,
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
        (exporter, values) -> IntStream.range(0, values.length)
            .mapToObj(i -> results.get(i).isEncrypted()
                ? values[i]
                : results.get(i).release(values[i], exporter, key, session))
            .toList());
  }

  private static List<Ciphertext> flatten(List<Port> ports, List<Object> values) {
    return IntStream.range(0, ports.size())
        .boxed()
        .flatMap(i -> ports.get(i).ciphertexts(values.get(i)).stream())
        .toList();
  }
}
