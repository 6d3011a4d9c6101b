package org.polyring.schemes;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import org.polyring.internal.SerialForms;

/**
 * What Java serialization writes in place of a key, share or ciphertext: its parameters, a byte for
 * its kind, and then its usual bytes. They are streamed, so a key set may pass 2 GiB.
 *
 * <p>It is no part of the API. It stands here because stored streams name it.
 *
 * @hidden
 */
@SuppressWarnings("InvalidBlockTag") // Javadoc knows the tag, and leaves the class out.
public final class SerialForm implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private final RlweParameters parameters;
  private transient Object value;

  /** For the {@code writeReplace} of a value. */
  public SerialForm(RlweParameters parameters, Object value) {
    this.parameters = parameters;
    this.value = value;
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
    Scheme<?, ?> scheme = parameters.scheme();
    value = SerialForms.read(() -> switch (in.readByte()) {
      case 'C' -> scheme.readCiphertext(in);
      case 'E' -> scheme.readEvaluationKeys(in);
      case 'H' -> scheme.readShare(in);
      case 'P' -> scheme.readPublicKey(in);
      case 'S' -> scheme.readSecretKey(in);
      default -> throw new InvalidObjectException("the object is no key and no ciphertext");
    });
  }

  @Serial
  private Object readResolve() {
    return value;
  }
}
