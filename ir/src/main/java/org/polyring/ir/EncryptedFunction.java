package org.polyring.ir;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Signedness;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.tfhe.TfheParameters;

/**
 * A function in HEIR's lwe, bgv, ckks or cggi dialect, compiled with its client functions. Immutable and
 * thread-safe.
 *
 * <p>{@link #run} does everything. With the roles apart, the client calls {@link #newSecretKey},
 * {@code encrypt} and {@link #decrypt}, and the server calls {@link Evaluator#evaluate}, which takes
 * no secret. Between them go flat lists of ciphertexts: those of each encrypted parameter or result
 * in turn, a tensor's in row-major order. TFHE has other keys and ciphertexts, so the roles of a cggi
 * function are those of {@link #tfhe}.
 *
 * <p>Cleartext arguments are as for {@link CompiledFunction#call}, and results as for {@link
 * CompiledFunction#callPlain}. A ciphertext that the program has no client function for stands for
 * the list of its slots; a shorter list, or one number, repeats.
 */
public final class EncryptedFunction {
  /** How to compile. Immutable. */
  public static final class Options {
    /** The program's own entry, and only secure parameters. */
    public static final Options DEFAULT = new Options(null, false, 0, null, TfheOptions.NONE);

    final @Nullable String entry;
    final boolean insecure;

    /** Zero where the caller has left the choice to us. */
    final double bootstrapRange;

    final @Nullable Executor executor;
    final TfheOptions tfhe;

    private Options(
        @Nullable String entry,
        boolean insecure,
        double bootstrapRange,
        @Nullable Executor executor,
        TfheOptions tfhe) {
      this.tfhe = tfhe;
      this.executor = executor;
      this.bootstrapRange = bootstrapRange;
      this.entry = entry;
      this.insecure = insecure;
    }

    /** Returns these options with the name of the function to compile. */
    public Options entry(String name) {
      return new Options(requireNonNull(name), insecure, bootstrapRange, executor, tfhe);
    }

    /** Returns these options, but accepts parameters below 128-bit security: for tests only. */
    public Options allowInsecure() {
      return new Options(entry, true, bootstrapRange, executor, tfhe);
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
      return new Options(entry, insecure, range, executor, tfhe);
    }

    /**
     * Returns these options with threads that help the calling one: with making keys, with the limbs
     * of each op, and with ops that do not depend on each other. No result changes.
     */
    public Options executor(Executor helpers) {
      return new Options(entry, insecure, bootstrapRange, requireNonNull(helpers), tfhe);
    }

    /**
     * Returns these options with the type that a cggi function had before HEIR compiled it, such as
     * {@code (i8, tensor<4xui8>) -> i1}. Arguments and results are then integers, and not their bits.
     * Only the client needs it.
     *
     * @throws IllegalArgumentException if the text is no function type
     */
    public Options sourceTypes(String functionType) {
      return with(
          new TfheOptions(TfheOptions.parse(functionType), tfhe.signedness(), tfhe.parameters()));
    }

    /**
     * Returns these options with the sign of the source's ops that HEIR turned into {@code cggi.cast},
     * {@code sshr}, {@code min} and {@code max}. With the default, signless, such an op is refused where
     * its sign could matter. Only the server needs it.
     */
    public Options signedness(Signedness signs) {
      return with(new TfheOptions(tfhe.sourceTypes(), requireNonNull(signs), tfhe.parameters()));
    }

    /**
     * Returns these options with the parameters of a cggi function, whose own are placeholders. They
     * need messages of four bits. The default is {@link TfheParameters#UINT4}.
     */
    public Options tfheParameters(TfheParameters parameters) {
      return with(
          new TfheOptions(tfhe.sourceTypes(), tfhe.signedness(), requireNonNull(parameters)));
    }

    private Options with(TfheOptions changed) {
      return new Options(entry, insecure, bootstrapRange, executor, changed);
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
      keyed = rlwe().withKeys(keys);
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
      return rlwe().evaluate(keyed, inputs, Arrays.asList(cleartexts));
    }
  }

  private final SchemeFunction function;

  EncryptedFunction(SchemeFunction function) {
    this.function = function;
  }

  /** Tells whether the function is in the cggi dialect, so that its roles are those of {@link #tfhe}. */
  public boolean isTfhe() {
    return function instanceof TfheFunction;
  }

  /**
   * Returns the roles of a cggi function, with this function's listener, output and device.
   *
   * @throws IllegalArgumentException if the function is in BGV, BFV or CKKS
   */
  public TfheFunction tfhe() {
    if (function instanceof TfheFunction roles) {
      return roles;
    }
    throw new IllegalArgumentException(
        "the function is not in the cggi dialect, so its roles are those of EncryptedFunction itself");
  }

  /** Returns the scheme, which has the parameters and reads keys and ciphertexts from bytes. */
  public Scheme<?, ?> scheme() {
    return rlwe().backend.scheme();
  }

  /** Returns the evaluation keys that the function needs, to ask of a secret key. */
  public KeyRequest keyRequest() {
    return rlwe().keyRequest;
  }

  /** Draws a secret key. */
  public SecretKey newSecretKey() {
    return scheme().newSecretKey();
  }

  /** Returns the number of ciphertexts that evaluation takes. */
  public int inputCount() {
    return function.inputCount();
  }

  /** Returns the number of ciphertexts that evaluation gives. */
  public int outputCount() {
    return function.outputCount();
  }

  /** Returns the writer and reader of this function's inputs and results. It hashes the program's text. */
  public CiphertextFiles files() {
    return new CiphertextFiles(rlwe());
  }

  /** Returns this function with a listener. */
  public EncryptedFunction withListener(Listener follower) {
    return with(function.setup.withListener(requireNonNull(follower)));
  }

  /**
   * Returns this function with a device, on which {@link #run} and its evaluators compute. Secrets,
   * encryption and decryption stay on the host.
   */
  public EncryptedFunction withAccelerator(Accelerator accelerator) {
    return with(function.setup.withDevice(requireNonNull(accelerator)));
  }

  /** Returns this function with another place for what it prints. The default is System.out. */
  public EncryptedFunction withOutput(Consumer<String> printed) {
    return with(function.setup.withOutput(printed));
  }

  private EncryptedFunction with(Setup setup) {
    return new EncryptedFunction(function.with(setup));
  }

  /** Returns the lowered steps, the parameters and the keys. The text is for people, and may change. */
  public String explain() {
    return function.setup.function().steps() + function.explain();
  }

  /**
   * Makes keys, encrypts, evaluates and decrypts. A dry run first refuses values that would not fit.
   *
   * @param arguments one for each parameter, encrypted or not, except keys and encryptions of zero
   * @throws ProgramException if an op fails, as when the noise or a value outgrows the parameters
   * @throws IllegalArgumentException if an argument does not suit its parameter
   */
  public List<Object> run(Object... arguments) {
    return function.run(Arrays.asList(arguments));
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
    return rlwe().encrypt(Key.of(key), Arrays.asList(arguments));
  }

  /** As {@link #encrypt(PublicKey, Object...)}, with whichever key the client functions take. */
  public List<Ciphertext> encrypt(SecretKey key, Object... arguments) {
    return rlwe().encrypt(Key.of(key), Arrays.asList(arguments));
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
    return rlwe().decrypt(key, outputs);
  }

  private RlweFunction rlwe() {
    if (function instanceof RlweFunction roles) {
      return roles;
    }
    throw new IllegalArgumentException(
        "the function is in the cggi dialect, which takes the keys and ciphertexts of TFHE; its roles are those of EncryptedFunction.tfhe()");
  }
}
