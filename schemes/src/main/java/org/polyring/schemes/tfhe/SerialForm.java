package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.internal.InsecureReading;

/**
 * What Java serialization writes in place of a value: the bytes of its parameters, a byte for its
 * kind, and then its usual bytes.
 */
final class SerialForm implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient TfheParameters parameters;
  private transient Object value;

  SerialForm(TfheParameters parameters, Object value) {
    this.parameters = parameters;
    this.value = value;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    parameters.writeTo(out);
    if (value instanceof TfheCiphertext ciphertext) {
      out.writeByte('C');
      ciphertext.writeTo(out);
    } else if (value instanceof TfheInteger integer) {
      out.writeByte('I');
      integer.writeTo(out);
    } else if (value instanceof TfheList list) {
      out.writeByte('L');
      list.writeTo(out);
    } else if (value instanceof TfheResult result) {
      out.writeByte('R');
      result.writeTo(out);
    } else if (value instanceof TfheEvaluationKeys keys) {
      out.writeByte('E');
      keys.writeTo(out);
    } else if (value instanceof TfhePublicKey key) {
      out.writeByte('U');
      key.writeTo(out);
    } else if (value instanceof TfheSecretKey key) {
      out.writeByte('S');
      key.writeTo(out);
    } else {
      out.writeByte(value instanceof Tfhe ? 'T' : 'P');
    }
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = SerialForms.read(() -> read(in));
  }

  private static Object read(ObjectInputStream in) throws IOException {
    TfheParameters parameters = TfheParameters.readInsecure(in);
    InsecureReading.check(parameters, parameters.securityBits());
    Tfhe tfhe = Tfhe.of(parameters);
    return switch (in.readByte()) {
      case 'C' -> tfhe.readCiphertext(in);
      case 'I' -> tfhe.readInteger(in);
      case 'L' -> tfhe.readList(in);
      case 'R' -> tfhe.readResult(in);
      case 'E' -> tfhe.readEvaluationKeys(in);
      case 'U' -> tfhe.readPublicKey(in);
      case 'S' -> tfhe.readSecretKey(in);
      case 'T' -> tfhe;
      case 'P' -> tfhe.parameters();
      default -> throw new InvalidObjectException("the object is none of TFHE's");
    };
  }

  private Object readResolve() {
    return value;
  }
}
