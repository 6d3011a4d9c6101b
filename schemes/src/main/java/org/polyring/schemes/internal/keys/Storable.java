package org.polyring.schemes.internal.keys;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.SerialForm;

/** A key, share or ciphertext. Java serialization writes its usual bytes, and none of its fields. */
public abstract class Storable implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  public abstract RlweParameters parameters();

  @Serial
  protected final Object writeReplace() {
    return new SerialForm(parameters(), this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForms.bypassed();
  }

  @Serial
  private void readObjectNoData() throws InvalidObjectException {
    throw SerialForms.bypassed();
  }
}
