package org.polyring.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Workers;
import org.polyring.ir.internal.netlist.Evaluation;
import org.polyring.ir.internal.netlist.Layers;
import org.polyring.ir.internal.netlist.Netlist;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheCiphertext;
import org.polyring.schemes.tfhe.TfheEncryptionKey;
import org.polyring.schemes.tfhe.TfheEvaluationKeys;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheList;
import org.polyring.schemes.tfhe.TfhePublicKey;
import org.polyring.schemes.tfhe.TfheResult;
import org.polyring.schemes.tfhe.TfheSecretKey;

/**
 * The roles of an {@link EncryptedFunction} in HEIR's cggi dialect, on the keys and ciphertexts of TFHE.
 * Immutable and thread-safe.
 *
 * <p>Between the roles go flat lists of ciphertexts: those of each encrypted parameter or result in
 * turn, a tensor's in row-major order. A bit is one ciphertext, and a word is its {@linkplain
 * org.polyring.schemes.tfhe.TfheInteger#digits digits}.
 */
public final class TfheFunction extends SchemeFunction {
  /** The server's role: the function with its evaluation keys. Immutable and thread-safe. */
  public final class Evaluator {
    private final TfheEvaluator on;

    private Evaluator(TfheEvaluationKeys keys) {
      Accelerator device = setup.device();
      TfheEvaluator alone = device == null ? tfhe.evaluator(keys) : tfhe.evaluator(keys, device);
      on = executor == null ? alone : alone.withExecutor(executor);
    }

    /**
     * Runs the function.
     *
     * @param inputs what {@code encrypt} returned, or other bits and digits under the same secret
     * @param cleartexts one argument for each parameter that is not encrypted
     * @throws ProgramException if an op fails, as on an index out of bounds
     * @throws IllegalArgumentException if the arguments do not suit the parameters, or the function
     *     has a result that is not encrypted
     */
    public List<TfheCiphertext> evaluate(List<TfheCiphertext> inputs, Object... cleartexts) {
      requireEncryptedResults(results.clearCount() == 0);
      requireCount("cleartext arguments", cleartexts.length, parameters.clearCount());
      requireCount("ciphertexts", inputs.size(), inputCount());
      requireDigits(inputs);
      Layers circuit = trace(function, Arrays.asList(cleartexts)).circuit();
      requireHeap(circuit.mostHeld());
      return run(circuit, List.copyOf(inputs));
    }

    /** Returns what evaluation gave in the form to send, about a tenth of its size. */
    public List<TfheResult> compact(List<TfheCiphertext> outputs) {
      return outputs.stream().map(on::compact).toList();
    }

    private List<TfheCiphertext> run(Layers circuit, List<TfheCiphertext> inputs) {
      Program program = function.program();
      Workers workers = executor == null ? Workers.CALLER : Workers.with(executor);
      return program.located(() ->
          new Evaluation(circuit, on, workers, program.source(), setup::stepDone).run(inputs));
    }
  }

  /** What one call comes to: its gates, and its results that are not encrypted. */
  private record Trace(Layers circuit, List<Object> clearResults) {}

  /** The most values that a {@link TfheList} holds. */
  private static final int LIST_SIZE = 4096;

  private final Tfhe tfhe;
  private final @Nullable Executor executor;
  private final TfhePorts parameters;
  private final TfhePorts results;

  TfheFunction(
      Setup setup,
      Tfhe tfhe,
      @Nullable Executor executor,
      TfhePorts parameters,
      TfhePorts results) {
    super(setup);
    this.tfhe = tfhe;
    this.executor = executor;
    this.parameters = parameters;
    this.results = results;
  }

  /** Returns the scheme, which has the parameters and reads keys and ciphertexts from bytes. */
  public Tfhe scheme() {
    return tfhe;
  }

  /** Returns the writer and reader of this function's inputs and results. It hashes the program's text. */
  public TfheFiles files() {
    return new TfheFiles(this);
  }

  /** Draws a secret key. */
  public TfheSecretKey newSecretKey() {
    return tfhe.newSecretKey();
  }

  /**
   * Encrypts one argument for each encrypted parameter, with the secret key or the public one.
   * An argument for every parameter will do too.
   *
   * @throws IllegalArgumentException if an argument does not suit its parameter
   */
  public List<TfheCiphertext> encrypt(TfheEncryptionKey key, Object... arguments) {
    return encrypt(key, digits(Arrays.asList(arguments)));
  }

  /**
   * As {@link #encrypt}, in the form to send: lists whose values share their masks. With the secret
   * key, {@code encrypt} is about as compact already.
   */
  public List<TfheList> encryptCompact(TfhePublicKey key, Object... arguments) {
    int[] digits = digits(Arrays.asList(arguments));
    int[] largest = parameters.largestDigits();
    var lists = new ArrayList<TfheList>();
    for (int from = 0; from < digits.length; from += LIST_SIZE) {
      TfheList.Builder list = tfhe.newList();
      for (int i = from; i < Math.min(digits.length, from + LIST_SIZE); i++) {
        list.add(digits[i], largest[i]);
      }
      lists.add(list.encrypt(key));
    }
    return List.copyOf(lists);
  }

  /**
   * Returns the server's role.
   *
   * @throws IllegalArgumentException if the keys have other parameters
   */
  public Evaluator evaluator(TfheEvaluationKeys keys) {
    return new Evaluator(keys);
  }

  /** Decrypts what evaluation gave, into one value for each encrypted result. */
  public List<Object> decrypt(TfheSecretKey key, List<TfheCiphertext> outputs) {
    return values(outputs.stream().map(x -> (long) tfhe.decrypt(x, key)).toList());
  }

  /** The same, for what {@link Evaluator#compact} gave. */
  public List<Object> decryptCompact(TfheSecretKey key, List<TfheResult> outputs) {
    return values(outputs.stream().map(x -> tfhe.decrypt(x, key)).toList());
  }

  private List<Object> values(List<Long> decrypted) {
    requireCount("ciphertexts to decrypt", decrypted.size(), outputCount());
    Iterator<Long> digits = decrypted.iterator();
    var values = new ArrayList<Object>();
    for (int i : results.encrypted()) {
      Numbers.at("result", i, () -> values.add(results.get(i).result(digits)));
    }
    return List.copyOf(values);
  }

  @Override
  TfheFunction with(Setup changed) {
    return new TfheFunction(changed, tfhe, executor, parameters, results);
  }

  @Override
  int inputCount() {
    return parameters.digitCount();
  }

  @Override
  int outputCount() {
    return results.digitCount();
  }

  @Override
  String explain() {
    Object circuit = parameters.clearCount() == 0
        ? trace(function.withOutput(text -> {}), List.of()).circuit()
        : "it depends on the arguments that are not encrypted";
    return tfhe.parameters() + "\ncircuit: " + circuit + "\n";
  }

  @Override
  List<Object> run(List<Object> arguments) {
    requireCount("arguments", arguments.size(), parameters.size());
    // A wrong argument or a refused op does not wait for the keys.
    int[] digits = digits(arguments);
    Trace trace = trace(function, parameters.select(arguments, false));
    requireHeap(trace.circuit().mostHeld());
    try (TfheSecretKey key = newSecretKey()) {
      Evaluator server = evaluator(key.evaluationKeys());
      setup.listener().keysMade(1);
      Iterator<Object> opened =
          decrypt(key, server.run(trace.circuit(), encrypt(key, digits))).iterator();
      Iterator<Object> clear = trace.clearResults().iterator();
      return IntStream.range(0, results.size())
          .mapToObj(i -> results.isEncrypted(i) ? opened.next() : clear.next())
          .toList();
    }
  }

  private int[] digits(List<Object> arguments) {
    List<Object> secrets =
        arguments.size() == parameters.size() ? parameters.select(arguments, true) : arguments;
    requireCount("arguments to encrypt", secrets.size(), parameters.encrypted().size());
    Iterator<Object> next = secrets.iterator();
    IntStream.Builder digits = IntStream.builder();
    for (int i : parameters.encrypted()) {
      Numbers.at(
          "argument",
          i,
          () -> parameters.get(i).digits(next.next(), function.importer()).forEach(digits));
    }
    return digits.build().toArray();
  }

  private List<TfheCiphertext> encrypt(TfheEncryptionKey key, int[] digits) {
    requireHeap(digits.length);
    int[] largest = parameters.largestDigits();
    return IntStream.range(0, digits.length)
        .mapToObj(i -> tfhe.encrypt(digits[i], largest[i], key))
        .toList();
  }

  private void requireDigits(List<TfheCiphertext> inputs) {
    int[] largest = parameters.largestDigits();
    for (int i = 0; i < largest.length; i++) {
      TfheCiphertext input = inputs.get(i);
      if (input.smallest() < 0 || input.largest() > largest[i]) {
        throw new IllegalArgumentException(
            "ciphertext %d may be from %d to %d, but the function takes 0 to %d there; encrypt it with that bound"
                .formatted(i, input.smallest(), input.largest(), largest[i]));
      }
    }
  }

  void requireHeap(long ciphertexts) {
    long each = (long) tfhe.parameters().rank() * tfhe.parameters().degree() * Long.BYTES;
    long heap = Runtime.getRuntime().maxMemory();
    if (ciphertexts * each > heap) {
      throw new IllegalArgumentException(
          "the function holds %d ciphertexts at a time, which take %d MB, but the heap has %d MB; raise -Xmx"
              .formatted(ciphertexts, (ciphertexts * each) >> 20, heap >> 20));
    }
  }

  /** An element that nothing has stored is a fault of the function's return. */
  private List<Sum> outputs(int result, Object value) {
    int offset = function.op().region(0).last().offset();
    return function.program().source().located(offset, () -> results.get(result).outputs(value));
  }

  /** Runs the function on wires. */
  private Trace trace(CompiledFunction compiled, List<Object> cleartexts) {
    var netlist = new Netlist();
    Iterator<Object> clear = cleartexts.iterator();
    return compiled.run(
        netlist,
        (parameter, importer) -> Numbers.argument(
            parameter.index(),
            () -> parameters.isEncrypted(parameter.index())
                ? parameters.get(parameter.index()).input(netlist)
                : importer.value(clear.next(), parameter.type())),
        (exporter, values) -> {
          var outputs = new ArrayList<Sum>();
          var clearResults = new ArrayList<Object>();
          for (int i = 0; i < values.length; i++) {
            if (results.isEncrypted(i)) {
              outputs.addAll(outputs(i, values[i]));
            } else {
              clearResults.add(
                  exporter.value(values[i], compiled.signature().resultTypes().get(i)));
            }
          }
          return new Trace(new Layers(netlist, outputs), clearResults);
        });
  }
}
