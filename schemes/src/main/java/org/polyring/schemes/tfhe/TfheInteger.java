package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.SerialForms;
import org.polyring.schemes.internal.Header;

/**
 * An encrypted unsigned integer of 8 to 64 bits. Its digits have two bits where messages have four,
 * and otherwise one. Immutable and thread-safe.
 */
public final class TfheInteger implements Serializable {
  private static final long serialVersionUID = 1;

  private final transient List<TfheCiphertext> digits;

  TfheInteger(List<TfheCiphertext> digits) {
    this.digits = List.copyOf(digits);
  }

  private static int digitBits(TfheParameters parameters) {
    return parameters.messageModulus() == 16 ? 2 : 1;
  }

  static int base(TfheParameters parameters) {
    return 1 << digitBits(parameters);
  }

  static int[] digitsOf(TfheParameters parameters, BigInteger value, int bits) {
    int count = digitCount(parameters, bits), width = digitBits(parameters);
    if (value.signum() < 0 || value.bitLength() > bits) {
      throw new IllegalArgumentException(
          "the value must be from 0 to 2^%d - 1, since integers are unsigned%s"
              .formatted(bits, bits == Long.SIZE ? "; give one from 2^63 on as a BigInteger" : ""));
    }
    long word = value.longValue();
    return IntStream.range(0, count)
        .map(i -> (int) (word >>> (i * width)) & (base(parameters) - 1))
        .toArray();
  }

  private static int digitCount(TfheParameters parameters, int bits) {
    if (bits < Byte.SIZE || bits > Long.SIZE || bits % Byte.SIZE != 0) {
      throw new IllegalArgumentException(
          "bits is " + bits + "; it must be a multiple of 8, from 8 to 64");
    }
    return bits / digitBits(parameters);
  }

  /** Its width. */
  public int bits() {
    return digits.size() * digitBits(parameters());
  }

  /** Its digits, least significant first. */
  List<TfheCiphertext> digits() {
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

  /** Writes its width and its digits, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.TFHE_INTEGER, fields -> fields.putInt(bits()), records -> {
      for (TfheCiphertext digit : digits) {
        digit.writeTo(records);
      }
    });
  }

  static TfheInteger read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_INTEGER,
        (fields, version) -> digitCount(parameters, fields.getInt()),
        (count, records) -> readDigits(count, records, parameters));
  }

  private static TfheInteger readDigits(int count, InputStream in, TfheParameters parameters)
      throws IOException {
    List<TfheCiphertext> digits = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      digits.add(TfheCiphertext.read(in, parameters));
      if (!digits
          .get(i)
          .require(parameters, digits.get(0).fingerprint())
          .isWithin(0, base(parameters) - 1)) {
        throw new IllegalArgumentException(
            "digit %d of the stored integer may pass its base".formatted(i));
      }
    }
    return new TfheInteger(digits);
  }

  private Object writeReplace() {
    return new SerialForm(parameters(), this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "an integer of %d bits under %s".formatted(bits(), parameters());
  }
}
