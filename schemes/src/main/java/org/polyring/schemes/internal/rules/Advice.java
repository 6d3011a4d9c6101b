package org.polyring.schemes.internal.rules;

import org.polyring.schemes.internal.chain.Chain;

/** The remedies that refusals share, in the words of whoever can change the parameters. */
public enum Advice {
  /** The user has a builder. */
  BUILDER(
      "raise the depth",
      "raise scaleBits",
      "raise magnitudeBound",
      "declare narrower inputs with inputRange(low, high) on the builder"),

  /** A client of SEAL has chosen the primes and the scale, and the server states the ranges. */
  SEAL(
      "have the client add a prime to its coefficient modulus",
      "have the client raise its scale and its primes",
      "have the client add a prime, or enlarge the first",
      "state a narrower range or length for the inputs");

  public final String moreLevels;
  final String largerScale;
  final String moreRoom;
  final String narrowerInputs;

  Advice(String moreLevels, String largerScale, String moreRoom, String narrowerInputs) {
    this.moreLevels = moreLevels;
    this.largerScale = largerScale;
    this.moreRoom = moreRoom;
    this.narrowerInputs = narrowerInputs;
  }

  static Advice of(Chain chain) {
    return chain.followsSeal() ? SEAL : BUILDER;
  }
}
