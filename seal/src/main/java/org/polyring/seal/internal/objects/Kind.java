package org.polyring.seal.internal.objects;

/** SEAL's schemes. */
public enum Kind {
  BFV(1),
  CKKS(2),
  BGV(3);

  final int code;

  Kind(int code) {
    this.code = code;
  }

  /** Refuses the code of another scheme. */
  void require(int actual) {
    if (actual == code) {
      return;
    }
    for (Kind other : values()) {
      if (other.code == actual) {
        throw new IllegalArgumentException("it is for %s, not %s".formatted(other, this));
      }
    }
    throw new IllegalArgumentException("it names no scheme, so it may be a key or a ciphertext");
  }
}
