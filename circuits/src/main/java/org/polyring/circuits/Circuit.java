package org.polyring.circuits;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.circuits.internal.format.PlanFormat;
import org.polyring.circuits.internal.graph.Trace;
import org.polyring.circuits.internal.plan.Explanation;
import org.polyring.circuits.internal.plan.Limits;
import org.polyring.circuits.internal.plan.Planner;
import org.polyring.circuits.internal.program.Client;
import org.polyring.circuits.internal.program.Machine;
import org.polyring.circuits.internal.program.Plan;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksEvaluator;

/**
 * A computation on encrypted vectors, with the parameters that keep each output within its error. Immutable
 * and thread-safe.
 *
 * <p>{@link #run} does everything. With the roles apart, the client calls {@link #newSecretKey}, {@code
 * encrypt} and {@link #decrypt}, and the server calls {@link Evaluator#evaluate}, which takes no secret.
 * Between them go flat lists of ciphertexts: those of each input or output in turn.
 *
 * <p>A circuit encodes its arrays and matrices in its first run. It keeps them for later runs, as
 * far as they fit half of the heap that the plan leaves free.
 */
@SuppressWarnings("serial") // No field is written.
public final class Circuit implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  /** Names the inputs and outputs of a circuit while it is traced. Not thread-safe. */
  public static final class Builder {
    private final Trace trace = new Trace();

    private Builder() {}

    /** The next input: so many values, each from low to high. The length and the range are public. */
    public Values input(int length, double low, double high) {
      return new Values(trace, trace.call("input").input(length, low, high));
    }

    /** Makes these values the next output, of which each may be off by at most an absolute error. */
    public void output(Values values, double error) {
      trace.call("output").output(values.in(trace), error);
    }
  }

  /** What a plan must keep to, besides the errors. Immutable. */
  public static final class Options {
    /** 128-bit security, and a heap of about 4 GB unless more makes the circuit much quicker. */
    public static final Options DEFAULT = new Options(new Limits(128, 0, 0, 0));

    private final Limits limits;

    private Options(Limits limits) {
      this.limits = limits;
    }

    /** Returns these options with 128, 192 or 256 bits of security. Only 128 allows bootstraps. */
    public Options securityBits(int bits) {
      require(bits == 128 || bits == 192 || bits == 256, "securityBits", bits, "128, 192 or 256");
      return new Options(
          new Limits(bits, limits.insecureDegree(), limits.maxHeap(), limits.maxDepth()));
    }

    /** Returns these options with the heap that a run may take. The quickest plan within it is chosen. */
    public Options maxHeap(long bytes) {
      require(bytes > 0, "maxHeap", bytes, "positive");
      return new Options(
          new Limits(limits.securityBits(), limits.insecureDegree(), bytes, limits.maxDepth()));
    }

    /** Returns these options with the most products in a row before a bootstrap. Few keep inputs small. */
    public Options maxDepth(int depth) {
      require(depth > 0, "maxDepth", depth, "positive");
      return new Options(
          new Limits(limits.securityBits(), limits.insecureDegree(), limits.maxHeap(), depth));
    }

    /** Returns these options with a small degree and <b>no security</b>, for quick tests. */
    public Options insecureDegree(int degree) {
      require(
          degree >= 64 && degree <= 1 << 17 && Integer.bitCount(degree) == 1,
          "insecureDegree",
          degree,
          "a power of two from 64 to 131072");
      return new Options(
          new Limits(limits.securityBits(), degree, limits.maxHeap(), limits.maxDepth()));
    }

    private static void require(boolean valid, String name, long value, String wanted) {
      if (!valid) {
        throw new IllegalArgumentException(
            "%s is %d, but must be %s".formatted(name, value, wanted));
      }
    }
  }

  /** Follows the work, on the thread that does it. An exception that it throws ends the run. */
  public interface Listener {
    /** Is told what fraction of the evaluation keys {@link #run} has made. */
    default void keysMade(double fraction) {}

    /**
     * Is told after each part of a step, at least as often as there are bootstraps.
     *
     * @param step the call and its line, such as {@code max at Query.java:12}
     * @param fraction about how much of the evaluation's time is over; the last is 1
     */
    void stepDone(String step, double fraction);
  }

  /** The server's role: the circuit with its evaluation keys. Immutable and thread-safe. */
  public final class Evaluator {
    private final CkksEvaluator on;

    private Evaluator(EvaluationKeys keys) {
      if (keys.parameters().fingerprint() != scheme().parameters().fingerprint()
          || !keys.covers(keyRequest())) {
        throw new IllegalArgumentException(
            "these evaluation keys were not made for this circuit; make them with secret.evaluationKeys(circuit.keyRequest())");
      }
      on = device == null ? scheme().evaluator(keys) : scheme().evaluator(keys, device);
    }

    /**
     * Runs the circuit on what {@code encrypt} returned, and writes to no input.
     *
     * @throws IllegalArgumentException if the ciphertexts are not the inputs of this circuit
     */
    public List<CkksCiphertext> evaluate(List<? extends Ciphertext> inputs) {
      return machine.run(on, client.requireInputs(inputs), listener::stepDone);
    }
  }

  private final Machine machine;
  private final Client client;
  private final Listener listener;
  private final @Nullable Accelerator device;

  private Circuit(Machine machine, Listener listener, @Nullable Accelerator device) {
    this.machine = machine;
    this.client = new Client(machine.plan, machine.scheme);
    this.listener = listener;
    this.device = device;
  }

  private Circuit(Plan plan) {
    this(new Machine(plan), (step, fraction) -> {}, null);
  }

  /** As {@link #of(Options, Consumer)}, with the default options. */
  public static Circuit of(Consumer<Builder> program) {
    return of(Options.DEFAULT, program);
  }

  /**
   * Calls a function once, notes its steps, and plans them. It makes no key.
   *
   * @throws IllegalArgumentException if no plan keeps the errors; it names the step that is the cause, and
   *     what to relax
   */
  public static Circuit of(Options options, Consumer<Builder> program) {
    var builder = new Builder();
    program.accept(builder);
    return new Circuit(Planner.plan(builder.trace.close(), options.limits));
  }

  /**
   * Reads what {@link #writeTo} wrote, and checks its security again. It plans nothing.
   *
   * @throws IllegalArgumentException if the bytes are truncated or damaged, or the parameters are insecure
   */
  public static Circuit read(InputStream in) throws IOException {
    Circuit circuit = readInsecure(in);
    if (circuit.scheme().parameters().securityBits() == 0) {
      throw new IllegalArgumentException(
          "the circuit was planned with insecureDegree; for a test, read it with readInsecure");
    }
    return circuit;
  }

  /** As {@link #read}, but also accepts insecure parameters. */
  public static Circuit readInsecure(InputStream in) throws IOException {
    return new Circuit(PlanFormat.read(in));
  }

  /**
   * Writes the plan with its parameters and all its numbers in the clear, and neither flushes nor closes the
   * stream. The listener, the executor and the device are not stored.
   */
  public void writeTo(OutputStream out) throws IOException {
    PlanFormat.write(machine.plan, out);
  }

  /** Returns the writer and reader of this circuit's inputs and results. It hashes the plan. */
  public CircuitFiles files() {
    return new CircuitFiles(client);
  }

  /** Returns the plan and its sizes. The text is for people, and may change. */
  public String explain() {
    return Explanation.of(machine.plan);
  }

  /** Returns the scheme, which has the parameters and reads keys and ciphertexts from bytes. */
  public Ckks scheme() {
    return machine.scheme;
  }

  /** Returns the evaluation keys that the circuit needs, to ask of a secret key. */
  public KeyRequest keyRequest() {
    return machine.keyRequest;
  }

  /** Returns about how large a heap {@link #run} or a server needs. */
  public long heapBytes() {
    return machine.heapBytes;
  }

  /** Returns the number of ciphertexts that evaluation takes. */
  public int inputCount() {
    return machine.plan.program().inputCount();
  }

  /** Returns the number of ciphertexts that evaluation gives. */
  public int outputCount() {
    return machine.plan.program().outputRegisters().size();
  }

  /** Returns this circuit with a listener. */
  public Circuit withListener(Listener follower) {
    return new Circuit(machine, requireNonNull(follower), device);
  }

  /** Returns this circuit with threads that help the calling one, with keys and with each step. */
  public Circuit withExecutor(Executor executor) {
    Plan plan = machine.plan;
    var shared = new Plan(plan.parameters().withExecutor(executor), plan.program(), plan.places());
    return new Circuit(new Machine(shared), listener, device);
  }

  /**
   * Returns this circuit with a device, on which {@link #run} and its evaluators compute. Secrets,
   * encryption and decryption stay on the host.
   */
  public Circuit withAccelerator(Accelerator accelerator) {
    return new Circuit(machine, listener, requireNonNull(accelerator));
  }

  /**
   * Makes keys, encrypts, evaluates and decrypts.
   *
   * @param inputs one array for each input
   * @return one array for each output
   * @throws IllegalArgumentException as {@link #encrypt(PublicKey, double[][])} does
   * @throws IllegalStateException before any key is made, if the heap is too small
   */
  public List<double[]> run(double[]... inputs) {
    // The checks come first, so that a wrong input does not wait for the keys.
    client.requireValid(Arrays.asList(inputs));
    machine.requireHeap();
    try (SecretKey secret = newSecretKey()) {
      List<CkksCiphertext> encrypted = encryptAll(inputs, Client.under(secret));
      EvaluationKeys keys = secret.evaluationKeys(keyRequest(), listener::keysMade);
      return decrypt(secret, evaluator(keys).evaluate(encrypted));
    }
  }

  /**
   * Runs the plan in the clear, with its approximations and without keys or noise. It takes a moment where
   * {@link #run} takes minutes, and refuses the same inputs.
   */
  public List<double[]> dryRun(double[]... inputs) {
    client.requireValid(Arrays.asList(inputs));
    return client.inTheClear(Arrays.asList(inputs));
  }

  /** Draws a secret key. */
  public SecretKey newSecretKey() {
    return scheme().newSecretKey();
  }

  /**
   * Encrypts one array for each input.
   *
   * @throws IllegalArgumentException if an array has another length, a value is outside its range, or the
   *     values break a gap or an {@link Values#assume assumption} of some step
   */
  public List<CkksCiphertext> encrypt(PublicKey key, double[]... inputs) {
    client.requireValid(Arrays.asList(inputs));
    return encryptAll(inputs, Client.under(key));
  }

  /** As {@link #encrypt(PublicKey, double[][])}, but quicker, and in half the bytes. */
  public List<CkksCiphertext> encrypt(SecretKey key, double[]... inputs) {
    client.requireValid(Arrays.asList(inputs));
    return encryptAll(inputs, Client.under(key));
  }

  private List<CkksCiphertext> encryptAll(double[][] inputs, Client.Encryption encryption) {
    List<CkksCiphertext> all = new ArrayList<>();
    for (int i = 0; i < inputs.length; i++) {
      all.addAll(client.encrypt(i, inputs[i], encryption));
    }
    return List.copyOf(all);
  }

  /**
   * Encrypts one input, for an owner who does not have the others. Join the lists in the order of the
   * inputs. Gaps and assumptions that depend on other inputs too cannot be checked: the owners vouch for them.
   *
   * @param index that of the input, from 0
   */
  public List<CkksCiphertext> encryptInput(PublicKey key, int index, double[] values) {
    client.requireValid(index, values);
    return client.encrypt(index, values, Client.under(key));
  }

  /**
   * Returns the server's role.
   *
   * @throws IllegalArgumentException if the keys have other parameters, or do not cover {@link #keyRequest}
   */
  public Evaluator evaluator(EvaluationKeys keys) {
    return new Evaluator(keys);
  }

  /** As {@link #evaluator(EvaluationKeys)}, but it computes on a device. */
  public Evaluator evaluator(EvaluationKeys keys, Accelerator accelerator) {
    return withAccelerator(accelerator).evaluator(keys);
  }

  /**
   * Decrypts what evaluation gave, into one array for each output. The errors of CKKS values can give away
   * the key, so keep them to its owner.
   */
  public List<double[]> decrypt(SecretKey key, List<? extends Ciphertext> outputs) {
    return client.decrypt(key, outputs);
  }

  @Serial
  private Object writeReplace() {
    return new StoredCircuit(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw new InvalidObjectException("this class is read only through its serial form");
  }
}
