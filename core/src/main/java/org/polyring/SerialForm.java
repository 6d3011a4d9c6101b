package org.polyring;

import java.io.IOException;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serial;
import java.io.Serializable;
import org.polyring.internal.SerialForms;

/**
 * What Java serialization writes in place of a ring, a polynomial or a prepared operand: a byte for its form, then one
 * record of {@link ByteFormat}. The record is streamed, so no length is taken on trust.
 */
final class SerialForm implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  private transient Object value;

  SerialForm(Object value) {
    this.value = value;
  }

  @Serial
  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    if (value instanceof Ring ring) {
      out.writeByte('R');
      ByteFormat.write(ring, out);
    } else if (value instanceof Poly poly) {
      out.writeByte('C');
      ByteFormat.write(poly, out);
    } else if (value instanceof CompactPoly poly) {
      out.writeByte('K');
      ByteFormat.write(poly, out);
    } else if (value instanceof PreparedPoly poly) {
      out.writeByte('P');
      ByteFormat.write(poly, out);
    } else if (value instanceof PreparedMatrix matrix) {
      out.writeByte('M');
      ByteFormat.write(matrix, out);
    } else {
      out.writeByte('E');
      ByteFormat.write((NttPoly) value, out);
    }
  }

  @Serial
  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    value = SerialForms.read(() -> read(in));
  }

  private static Object read(ObjectInputStream in) throws IOException {
    return switch (in.readByte()) {
      case 'R' -> ByteFormat.readRing(in);
      case 'C' -> ByteFormat.readPoly(in);
      case 'E' -> ByteFormat.readNttPoly(in);
      case 'K' -> ByteFormat.compact(in, null);
      case 'P' -> ByteFormat.preparedPoly(in, null);
      case 'M' -> ByteFormat.preparedMatrix(in, null);
      default -> throw new InvalidObjectException("the object is no ring and no polynomial");
    };
  }

  @Serial
  private Object readResolve() {
    return value;
  }
}
