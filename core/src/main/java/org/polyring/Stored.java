package org.polyring;

import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serial;
import java.io.Serializable;

/** A value that Java serialization writes as a {@link SerialForm}, and never reads field by field. */
@SuppressWarnings("serial") // No field is written.
abstract class Stored implements Serializable {
  @Serial
  final Object writeReplace() {
    return new SerialForm(this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    readObjectNoData();
  }

  /** Called for a stream that names a subclass, but leaves this class out. */
  @Serial
  private void readObjectNoData() throws InvalidObjectException {
    throw new InvalidObjectException("rings and polynomials are read only through ByteFormat");
  }
}
