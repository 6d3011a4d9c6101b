package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.polyring.internal.SerialForms;
import org.polyring.internal.Workers;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.internal.lookup.LookupEngine;
import org.polyring.schemes.internal.lookup.LookupEngines;

/** TFHE under one set of parameters: keys, encryption and reading. Immutable and thread-safe. */
public final class Tfhe implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient TfheParameters parameters;

  private Tfhe(TfheParameters parameters) {
    this.parameters = parameters;
  }

  /** The scheme with these parameters. */
  public static Tfhe of(TfheParameters parameters) {
    return new Tfhe(Objects.requireNonNull(parameters, "parameters"));
  }

  /** Its parameters. */
  public TfheParameters parameters() {
    return parameters;
  }

  /** A new random secret. */
  public TfheSecretKey newSecretKey() {
    try (Sampler sampler = Sampler.create()) {
      return TfheSecretKey.generate(parameters, sampler);
    }
  }

  /** What computes on the ciphertexts of these keys' secret. */
  public TfheEvaluator evaluator(TfheEvaluationKeys keys) {
    parameters.require("the key set", keys.parameters().fingerprint());
    return new TfheEvaluator(keys, keys.processor, Workers.CALLER);
  }

  /** The same, with its bootstraps on an accelerator such as a GPU. Ciphertexts stay on the host. */
  public TfheEvaluator evaluator(TfheEvaluationKeys keys, Accelerator accelerator) {
    parameters.require("the key set", keys.parameters().fingerprint());
    LookupEngine engine = accelerator.unwrap(LookupEngines.class).engine(keys.lookupKey);
    return new TfheEvaluator(keys, engine, Workers.CALLER);
  }

  /**
   * The table of a function on 0 to p - 1. A lookup is refused if, within the range of its
   * ciphertext, the function leaves 0 to p - 1.
   */
  public LookupTable table(IntUnaryOperator function) {
    return new LookupTable(parameters, function);
  }

  /** Encrypts a message from 0 to p - 1. */
  public TfheCiphertext encrypt(int message, TfheEncryptionKey key) {
    return encrypt(message, parameters.messageModulus() - 1, key);
  }

  /** Encrypts a message from 0 to a public bound below p. A lower bound leaves room for sums. */
  public TfheCiphertext encrypt(int message, int largest, TfheEncryptionKey key) {
    parameters.requireMessage(message, largest);
    return encryptAll(new int[] {message}, only -> largest, key).get(0);
  }

  /** Encrypts 0 or 1, for gates. */
  public TfheCiphertext encryptBit(boolean bit, TfheEncryptionKey key) {
    return encrypt(bit ? 1 : 0, 1, key);
  }

  /**
   * Encrypts an unsigned integer.
   *
   * @param value from 0 to 2^bits - 1
   * @param bits from 1 to 256
   */
  public TfheInteger encryptInteger(long value, int bits, TfheEncryptionKey key) {
    return encryptInteger(BigInteger.valueOf(value), bits, key);
  }

  /** The same, for values past a long too. */
  public TfheInteger encryptInteger(BigInteger value, int bits, TfheEncryptionKey key) {
    return encryptDigits(value, IntegerType.of(parameters, bits, false), key);
  }

  /**
   * Encrypts a signed integer.
   *
   * @param value from -2^(bits - 1) to 2^(bits - 1) - 1
   * @param bits from 1 to 256
   */
  public TfheInteger encryptSigned(long value, int bits, TfheEncryptionKey key) {
    return encryptSigned(BigInteger.valueOf(value), bits, key);
  }

  /** The same, for values past a long too. */
  public TfheInteger encryptSigned(BigInteger value, int bits, TfheEncryptionKey key) {
    return encryptDigits(value, IntegerType.of(parameters, bits, true), key);
  }

  private TfheInteger encryptDigits(BigInteger value, IntegerType type, TfheEncryptionKey key) {
    return new TfheInteger(type, encryptAll(type.digits(value), type::largest, key));
  }

  private List<TfheCiphertext> encryptAll(
      int[] messages, IntUnaryOperator largest, TfheEncryptionKey key) {
    parameters.require("the key", key.parameters().fingerprint());
    try (Sampler sampler = Sampler.create()) {
      IntStream indices = IntStream.range(0, messages.length);
      if (key instanceof TfheSecretKey secret) {
        return indices
            .mapToObj(i -> secret.encrypt(messages[i], largest.applyAsInt(i), sampler))
            .toList();
      }
      SharedMasks all = ((TfhePublicKey) key).encrypt(messages, sampler);
      return indices.mapToObj(i -> all.extract(i, largest.applyAsInt(i))).toList();
    }
  }

  /** Begins a list of values for a public key to encrypt, which is far smaller than they are apart. */
  public TfheList.Builder newList() {
    return new TfheList.Builder(parameters);
  }

  /** The value, within the ciphertext's range. After a sum or difference that may pass 0 to p - 1. */
  public int decrypt(TfheCiphertext ciphertext, TfheSecretKey key) {
    return own(key).decrypt(ciphertext);
  }

  /**
   * The value of an integer.
   *
   * @throws IllegalArgumentException if it does not fit a long, and so needs {@link
   *     #decryptBigInteger}
   */
  public long decrypt(TfheInteger integer, TfheSecretKey key) {
    return asLong(decryptBigInteger(integer, key));
  }

  /** The value of a compact result, which must likewise fit a long. */
  public long decrypt(TfheResult result, TfheSecretKey key) {
    return asLong(decryptBigInteger(result, key));
  }

  /** The value of a compact result of any width. */
  public BigInteger decryptBigInteger(TfheResult result, TfheSecretKey key) {
    return result.decrypt(own(key));
  }

  /** The value of an integer of any width. */
  public BigInteger decryptBigInteger(TfheInteger integer, TfheSecretKey key) {
    return integer.type.value(
        integer.digits().stream().mapToInt(own(key)::decrypt).toArray());
  }

  private static long asLong(BigInteger value) {
    if (value.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException("the value does not fit a long; use decryptBigInteger");
    }
    return value.longValue();
  }

  /** Whether the value is other than 0. */
  public boolean decryptBit(TfheCiphertext ciphertext, TfheSecretKey key) {
    return decrypt(ciphertext, key) != 0;
  }

  /** The same for a compact result. */
  public boolean decryptBit(TfheResult result, TfheSecretKey key) {
    return decryptBigInteger(result, key).signum() != 0;
  }

  /**
   * The true noise, signed and as a fraction of the torus, to compare with {@link
   * TfheCiphertext#noise}. It reveals the secret, so keep it to the key's owner.
   */
  public double measureNoise(TfheCiphertext ciphertext, TfheSecretKey key) {
    return own(key).measureNoise(ciphertext);
  }

  private TfheSecretKey own(TfheSecretKey key) {
    parameters.require("the secret key", key.parameters().fingerprint());
    return key;
  }

  /** Reads a ciphertext. Like all readers, it refuses damage and other parameters. */
  public TfheCiphertext readCiphertext(InputStream in) throws IOException {
    return TfheCiphertext.read(in, parameters);
  }

  /** Reads an encrypted integer. */
  public TfheInteger readInteger(InputStream in) throws IOException {
    return TfheInteger.read(in, parameters);
  }

  /** Reads a list of values. */
  public TfheList readList(InputStream in) throws IOException {
    return TfheList.read(in, parameters);
  }

  /** Reads a compact result. */
  public TfheResult readResult(InputStream in) throws IOException {
    return TfheResult.read(in, parameters);
  }

  /** Reads a secret key. */
  public TfheSecretKey readSecretKey(InputStream in) throws IOException {
    return TfheSecretKey.read(in, parameters);
  }

  /** Reads a public key. */
  public TfhePublicKey readPublicKey(InputStream in) throws IOException {
    return TfhePublicKey.read(in, parameters);
  }

  /** Reads evaluation keys, and prepares them. */
  public TfheEvaluationKeys readEvaluationKeys(InputStream in) throws IOException {
    return TfheEvaluationKeys.read(in, parameters);
  }

  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return parameters.toString();
  }
}
