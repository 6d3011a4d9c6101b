package org.polyring.schemes.internal.base;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.util.List;
import java.util.Set;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Committee;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyPiece;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.ThresholdKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.engine.Engines;
import org.polyring.schemes.internal.engine.HostBody;
import org.polyring.schemes.internal.engine.Processor;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlwePublicKey;
import org.polyring.schemes.internal.keys.RlweSecretKey;
import org.polyring.schemes.internal.keys.Secret;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.sharing.JointDecryption;
import org.polyring.schemes.internal.sharing.RlweCommittee;
import org.polyring.schemes.internal.sharing.RlweKeyPiece;
import org.polyring.schemes.internal.sharing.RlweShare;
import org.polyring.schemes.internal.sharing.RlweThresholdKey;

/** Keys, encryption and bytes, which are alike in all schemes. */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class BaseScheme<C extends Ciphertext, V> implements Scheme<C, V> {
  @Serial
  private static final long serialVersionUID = 1;

  protected final Cells<C> cells;
  protected final KeySpace space;
  private final Rules rules;

  protected BaseScheme(Cells<C> cells) {
    this.cells = cells;
    this.space = cells.parameters.keySpace();
    this.rules = cells.parameters.rules;
  }

  protected final Runner<C> runner(EvaluationKeys keys) {
    return Runner.of(cells, keys, Processor::new);
  }

  protected final Runner<C> runner(EvaluationKeys keys, Accelerator device) {
    if (space.own(keys).divisor != 1) {
      throw new IllegalArgumentException(
          "SEAL's keys for BGV serve only the processor; leave out the device");
    }
    return Runner.of(cells, keys, device.unwrap(Engines.class));
  }

  protected final Runner<C> keylessRunner() {
    return runner(KeySet.none(space));
  }

  protected final Runner<C> runner(DryRun<C, V> run) {
    if (!(run instanceof BaseDryRun<C, V> ours)) {
      throw new IllegalArgumentException("the dry run was not made by a scheme's dryRun()");
    }
    space.requireOwn("the dry run", ours.runner().cells.parameters);
    return ours.runner();
  }

  @Override
  public final SecretKey newSecretKey() {
    return RlweSecretKey.generate(space);
  }

  @Override
  public final C encrypt(Plaintext plaintext, int level, double scale, PublicKey key) {
    RlwePublicKey own = space.own(key);
    Checks.range("level", level, 0, rules.freshLevel());
    Shape shape = rules.fresh(
        key.fingerprint(), level, scale, cells.plain(plaintext).asInput(), rules.publicKeyError());
    List<NttPoly> c = space.encryption.encrypt(message(plaintext, shape), own);
    return cells.of(new Value(shape, new HostBody(c)), null);
  }

  @Override
  public final C encrypt(Plaintext plaintext, int level, double scale, SecretKey key) {
    Secret secret = space.own(key).secret;
    Shape shape = rules.fresh(
        key.fingerprint(), level, scale, cells.plain(plaintext).asInput(), rules.model.error());
    byte[] seed = Encryption.newSeed();
    List<NttPoly> c = Encryption.encrypt(message(plaintext, shape), seed, secret);
    return cells.of(new Value(shape, new HostBody(c)), seed);
  }

  /** A ciphertext that takes over polynomials from another library. */
  public final C adopt(Shape shape, List<NttPoly> polynomials) {
    return cells.of(new Value(shape, new HostBody(polynomials)), null);
  }

  /** Refuses a ciphertext that is empty, or of other parameters. */
  public final Value value(C ciphertext) {
    return cells.value(ciphertext);
  }

  private Poly message(Plaintext plaintext, Shape shape) {
    return cells.plain(plaintext).encodeTerm(shape.level(), shape.scale());
  }

  /** The phase modulo the primes up to a level, which the caller wipes. */
  protected final Poly phase(Value value, int level, SecretKey key) {
    return space.own(key).phase(value.shape().key(), value.body().read(rules.chain.ring(level)));
  }

  /** The phase under the noise of every party's share. */
  protected final JointDecryption.Opened open(C ciphertext, List<Share> shares) {
    return joint().open(cells.value(ciphertext), shares);
  }

  @Override
  public final Committee committee(byte[] seed, KeyRequest request) {
    return new RlweCommittee(space, seed, request);
  }

  @Override
  public final Share decryptionShare(C ciphertext, SecretKey key) {
    return decryptionShare(ciphertext, key, rules.model.floodingBits());
  }

  @Override
  public final Share decryptionShare(C ciphertext, SecretKey key, int floodingBits) {
    return joint().share(cells.value(ciphertext), key, null, floodingBits);
  }

  @Override
  public final Share decryptionShare(C ciphertext, ThresholdKey key, Set<Long> present) {
    return decryptionShare(ciphertext, key, present, rules.model.floodingBits());
  }

  @Override
  public final Share decryptionShare(
      C ciphertext, ThresholdKey key, Set<Long> present, int floodingBits) {
    return joint().share(cells.value(ciphertext), key, present, null, floodingBits);
  }

  @Override
  public final Share reencryptionShare(C ciphertext, SecretKey key, PublicKey recipient) {
    return reencryptionShare(ciphertext, key, recipient, rules.model.floodingBits());
  }

  @Override
  public final Share reencryptionShare(
      C ciphertext, SecretKey key, PublicKey recipient, int floodingBits) {
    return joint().share(cells.value(ciphertext), key, space.own(recipient), floodingBits);
  }

  @Override
  public final Share reencryptionShare(
      C ciphertext, ThresholdKey key, Set<Long> present, PublicKey recipient) {
    return reencryptionShare(ciphertext, key, present, recipient, rules.model.floodingBits());
  }

  @Override
  public final Share reencryptionShare(
      C ciphertext, ThresholdKey key, Set<Long> present, PublicKey recipient, int floodingBits) {
    return joint().share(cells.value(ciphertext), key, present, space.own(recipient), floodingBits);
  }

  @Override
  public final C reencrypt(C ciphertext, List<Share> shares) {
    return cells.of(joint().reencrypt(cells.value(ciphertext), shares), null);
  }

  private JointDecryption joint() {
    return new JointDecryption(rules, space);
  }

  @Override
  public final KeyPiece readKeyPiece(InputStream in) throws IOException {
    return RlweKeyPiece.read(in, space);
  }

  @Override
  public final ThresholdKey readThresholdKey(InputStream in) throws IOException {
    return RlweThresholdKey.read(in, space);
  }

  @Override
  public final Share readShare(InputStream in) throws IOException {
    return RlweShare.read(in, space);
  }

  @Override
  public final C readCiphertext(InputStream in) throws IOException {
    CiphertextFormat.Stored stored = CiphertextFormat.read(in, cells.parameters);
    return cells.of(stored.value(), stored.seed());
  }

  @Override
  public final SecretKey readSecretKey(InputStream in) throws IOException {
    return RlweSecretKey.read(in, space);
  }

  @Override
  public final PublicKey readPublicKey(InputStream in) throws IOException {
    return RlwePublicKey.read(in, space);
  }

  @Override
  public final EvaluationKeys readEvaluationKeys(InputStream in) throws IOException {
    return KeySet.read(in, space);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForms.bypassed();
  }

  @Override
  public final String toString() {
    return parameters().toString();
  }
}
