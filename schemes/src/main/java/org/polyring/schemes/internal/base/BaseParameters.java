package org.polyring.schemes.internal.base;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.encoding.Rotations;
import org.polyring.internal.Lazy;
import org.polyring.internal.SerialForms;
import org.polyring.rns.ModulusChain;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Range;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.engine.Workspace;
import org.polyring.schemes.internal.keys.Identity;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.plain.Masks;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Slots;

/** The public face of a scheme's {@link Rules} and their {@link Chain}. */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class BaseParameters implements RlweParameters {
  @Serial
  private static final long serialVersionUID = 1;

  public final Rules rules;
  final Workspace workspace;
  private final String name;
  private final Chain chain;
  private final Security security;
  private final byte[] bytes;
  private final long fingerprint;
  private final Lazy<KeySpace> keySpace;

  @SuppressWarnings("this-escape") // The key space is made only after construction.
  protected BaseParameters(
      Rules rules,
      Security security,
      ParametersFormat format,
      KeySpace.@Nullable Bootstrapping bootstrapping) {
    this.name = format.scheme();
    this.rules = rules;
    this.chain = rules.chain;
    this.security = security;
    workspace = new Workspace(chain, rules.tensoring());
    bytes = format.toBytes();
    Identity identity = format.identity();
    fingerprint = identity.fingerprint();
    keySpace = new Lazy<>(() -> new KeySpace(this, identity, chain, bootstrapping));
  }

  /** See {@link Masks#of}. */
  protected abstract Plain mask(Number c, Slots slots);

  @Override
  public final Range inputRange() {
    return rules.inputRange();
  }

  public final KeySpace keySpace() {
    return keySpace.get();
  }

  /** What {@link #writeTo} writes. */
  protected final byte[] toBytes() {
    return bytes.clone();
  }

  /** The text of {@link #explain}, around the scheme's lines about its values. */
  protected final String explain(String values) {
    return Account.of(name, rules, security, values);
  }

  @Override
  public final int degree() {
    return chain.degree();
  }

  @Override
  public final int slotCount() {
    return rules.slotCount();
  }

  @Override
  public final int rowLength() {
    return rules.rowLength();
  }

  @Override
  public final int depth() {
    return rules.depth();
  }

  @Override
  public final int lowestLevel() {
    return rules.lowestLevel();
  }

  @Override
  public final int freshLevel() {
    return rules.freshLevel();
  }

  @Override
  public final int topLevel() {
    return chain.topLevel();
  }

  @Override
  public final double scale(int level) {
    return rules.scale(level);
  }

  @Override
  public final long[] primes() {
    return chain.primes();
  }

  @Override
  public final long prime(int level) {
    return chain.prime(level);
  }

  @Override
  public final long[] specialPrimes() {
    return chain.special().primes();
  }

  @Override
  public final int limbsPerDigit() {
    return chain.special().limbsPerDigit();
  }

  @Override
  public final int securityBits() {
    return security.bits();
  }

  @Override
  public final double failureProbability() {
    return security.failureProbability();
  }

  @Override
  public final int parties() {
    return security.parties();
  }

  @Override
  public final ModulusChain chain() {
    return chain.plans();
  }

  @Override
  public final Ring ring(int level) {
    return chain.ring(level);
  }

  @Override
  public final double modulusBits(int level) {
    return chain.modulusBits(level);
  }

  @Override
  public final Rotations rotations() {
    return chain.rotations();
  }

  @Override
  public final NoiseEstimate keySwitchNoise(int level) {
    return rules.keySwitchNoise(level);
  }

  @Override
  public final long keyBytes(KeyRequest request) {
    return keySpace().bytes(request);
  }

  @Override
  public final long fingerprint() {
    return fingerprint;
  }

  @Override
  public final void writeTo(OutputStream out) throws IOException {
    out.write(toBytes());
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForms.bypassed();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof BaseParameters that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public final int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public final String toString() {
    return "%s parameters %016x (degree %d, depth %d)"
        .formatted(name, fingerprint, degree(), depth());
  }
}
