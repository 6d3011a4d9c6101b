package org.polyring.circuits;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import org.polyring.schemes.ckks.CkksParameters;

/** What Java serialization writes in place of a circuit: its usual bytes. Stored streams name this class. */
final class StoredCircuit implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  /** Their own deserialization decides whether insecure ones are allowed. */
  private final CkksParameters parameters;

  private transient Circuit circuit;

  StoredCircuit(Circuit circuit) {
    this.parameters = circuit.scheme().parameters();
    this.circuit = circuit;
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    circuit.writeTo(out);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    try {
      circuit = Circuit.readInsecure(in);
    } catch (IllegalArgumentException refusal) {
      var invalid = new InvalidObjectException(refusal.getMessage());
      invalid.initCause(refusal);
      throw invalid;
    }
    if (!circuit.scheme().parameters().equals(parameters)) {
      throw new InvalidObjectException("the circuit has other parameters than its serial form");
    }
  }

  @Serial
  private Object readResolve() {
    return circuit;
  }
}
