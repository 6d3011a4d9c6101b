package org.polyring.schemes.internal.base;

import java.io.InvalidObjectException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.internal.InsecureReading;
import org.polyring.schemes.internal.Latest;

/**
 * Deserializes one scheme's parameters, and remembers the last. Ciphertexts that were serialized apart
 * then share one set of rings and plans, where each would otherwise build its own.
 */
public final class Revival<P extends RlweParameters> {
  private final ParametersFormat.Reader<P> reader;
  private final Latest<ByteBuffer, P> last = new Latest<>();

  public Revival(ParametersFormat.Reader<P> reader) {
    this.reader = reader;
  }

  /** For the {@code readResolve} of a serial form. Remembered parameters are checked like new ones. */
  public Object resolve(byte @Nullable [] bytes) throws InvalidObjectException {
    if (bytes == null) {
      throw new InvalidObjectException("the parameters have no bytes");
    }
    try {
      P parameters =
          last.get(ByteBuffer.wrap(bytes.clone()), () -> ParametersFormat.fromBytes(bytes, reader));
      InsecureReading.check(parameters, parameters.securityBits());
      return parameters;
    } catch (IllegalArgumentException refusal) {
      throw SerialForms.invalid(refusal);
    }
  }
}
