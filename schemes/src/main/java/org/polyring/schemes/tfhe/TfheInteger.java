package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.internal.Header;

/** An encrypted integer of 1 to 256 bits, signed or unsigned. Immutable and thread-safe. */
public final class TfheInteger implements Serializable {
  private static final long serialVersionUID = 1;

  /** Follows the stored width of a signed integer. */
  private static final byte SIGNED = 1;

  final transient IntegerType type;
  private final transient List<TfheCiphertext> digits;

  TfheInteger(IntegerType type, List<TfheCiphertext> digits) {
    if (digits.size() != type.length()) {
      throw new IllegalArgumentException(
          "there are %d digits, but %s has %d".formatted(digits.size(), type, type.length()));
    }
    this.type = type;
    this.digits = List.copyOf(digits);
    for (int i = 0; i < digits.size(); i++) {
      TfheCiphertext digit = digits.get(i).require(parameters(), fingerprint());
      if (!digit.isWithin(0, type.largest(i))) {
        throw new IllegalArgumentException(
            "digit %d may be from %d to %d, but in %s it must be from 0 to %d"
                .formatted(i, digit.smallest(), digit.largest(), type, type.largest(i)));
      }
    }
  }

  /** Its width. */
  public int bits() {
    return type.bits();
  }

  /** Whether its top bit is a sign, in two's complement. */
  public boolean isSigned() {
    return type.signed();
  }

  /** The same bits, read as a signed integer. */
  public TfheInteger asSigned() {
    return new TfheInteger(IntegerType.of(parameters(), bits(), true), digits);
  }

  /** The same bits, read as an unsigned integer. */
  public TfheInteger asUnsigned() {
    return new TfheInteger(IntegerType.of(parameters(), bits(), false), digits);
  }

  /** The bits in a digit: two where messages have four, and otherwise one. */
  public int digitBits() {
    return type.digitBits();
  }

  /** Its digits, least significant first. The last holds only the bits that are left for it. */
  public List<TfheCiphertext> digits() {
    return digits;
  }

  /** The parameters that it was made under. */
  public TfheParameters parameters() {
    return digits.get(0).parameters();
  }

  /** The fingerprint of its secret key. */
  public long fingerprint() {
    return digits.get(0).fingerprint();
  }

  /** Writes its width, sign and digits, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.TFHE_INTEGER, this::putType, records -> {
      for (TfheCiphertext digit : digits) {
        digit.writeTo(records);
      }
    });
  }

  private void putType(ByteBuffer fields) {
    fields.putInt(bits());
    if (isSigned()) {
      fields.put(SIGNED);
    }
  }

  static TfheInteger read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_INTEGER,
        (fields, version) -> getType(fields, parameters),
        (type, records) -> readDigits(type, records, parameters));
  }

  private static IntegerType getType(ByteBuffer fields, TfheParameters parameters) {
    int bits = fields.getInt();
    boolean signed = fields.hasRemaining();
    if (signed && fields.get() != SIGNED) {
      throw new IllegalArgumentException(
          "the stored integer is of an unknown type; a later release may read it");
    }
    return IntegerType.of(parameters, bits, signed);
  }

  private static TfheInteger readDigits(IntegerType type, InputStream in, TfheParameters parameters)
      throws IOException {
    List<TfheCiphertext> digits = new ArrayList<>();
    while (digits.size() < type.length()) {
      digits.add(TfheCiphertext.read(in, parameters));
    }
    return new TfheInteger(type, digits);
  }

  private Object writeReplace() {
    return new SerialForm(parameters(), this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return type + " under " + parameters();
  }
}
