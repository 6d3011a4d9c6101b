package org.polyring.schemes;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;

/**
 * What Java serialization writes in place of a key, share or ciphertext: its parameters, a byte for its
 * kind, and then its usual bytes. They are streamed, so a key set may pass 2 GiB.
 */
final class SerialForm implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final RlweParameters parameters;
  private transient Object value;

  SerialForm(RlweParameters parameters, Object value) {
    this.parameters = parameters;
    this.value = value;
  }

  /** For the {@code readObject} of a class that is only ever written through this form. */
  static InvalidObjectException bypassed() {
    return new InvalidObjectException("this class is read only through its serial form");
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    if (value instanceof Ciphertext ciphertext) {
      out.writeByte('C');
      ciphertext.writeTo(out);
    } else if (value instanceof EvaluationKeys keys) {
      out.writeByte('E');
      keys.writeTo(out);
    } else if (value instanceof PublicKey key) {
      out.writeByte('P');
      key.writeTo(out);
    } else if (value instanceof Share share) {
      out.writeByte('H');
      share.writeTo(out);
    } else {
      out.writeByte('S');
      ((SecretKey) value).writeTo(out);
    }
  }

  @Serial
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    if (parameters == null) {
      throw new InvalidObjectException("the object has no parameters");
    }
    try {
      value = switch (in.readByte()) {
        case 'C' -> readCiphertext(in);
        case 'E' -> EvaluationKeys.read(in, parameters);
        case 'H' -> Share.read(in, parameters);
        case 'P' -> PublicKey.read(in, parameters);
        case 'S' -> SecretKey.read(in, parameters);
        default -> throw new InvalidObjectException("the object is no key and no ciphertext");
      };
    } catch (IllegalArgumentException e) {
      throw (InvalidObjectException) new InvalidObjectException(e.getMessage()).initCause(e);
    }
  }

  private Ciphertext readCiphertext(ObjectInputStream in) throws IOException {
    Ciphertext ciphertext = parameters.newCiphertext();
    ciphertext.readFrom(in);
    return ciphertext;
  }

  @Serial
  private Object readResolve() {
    return value;
  }
}
