package org.polyring.schemes.tfhe;

import java.math.BigInteger;
import java.nio.ByteBuffer;

/** How a value lies in ciphertexts: as one message, or as the digits of an integer. */
sealed interface Layout permits Layout.Message, IntegerType {
  // The first stored byte.
  byte MESSAGE = 0;
  byte UNSIGNED = 1;
  byte SIGNED = 2;

  /** The number of ciphertexts. */
  int length();

  /** The smallest value of each. */
  int smallest();

  /** The largest value of ciphertext i. */
  int largest(int i);

  BigInteger value(int[] messages);

  void put(ByteBuffer fields);

  static Layout get(ByteBuffer fields, TfheParameters parameters) {
    byte kind = fields.get();
    return switch (kind) {
      case MESSAGE -> Message.get(fields, parameters);
      case UNSIGNED, SIGNED -> IntegerType.of(parameters, fields.getInt(), kind == SIGNED);
      default ->
        throw new IllegalArgumentException(
            "a stored value is of an unknown type; a later release may read it");
    };
  }

  /** One ciphertext with its range. */
  record Message(int smallest, int bound) implements Layout {
    static Message get(ByteBuffer fields, TfheParameters parameters) {
      int smallest = fields.getInt(), largest = fields.getInt();
      int period = 2 * parameters.messageModulus();
      if (smallest > largest || (long) largest - smallest >= period) {
        throw new IllegalArgumentException(
            "a stored range is from %d to %d, but must hold 1 to %d values"
                .formatted(smallest, largest, period));
      }
      return new Message(smallest, largest);
    }

    @Override
    public int length() {
      return 1;
    }

    @Override
    public int largest(int i) {
      return bound;
    }

    @Override
    public BigInteger value(int[] messages) {
      return BigInteger.valueOf(messages[0]);
    }

    @Override
    public void put(ByteBuffer fields) {
      fields.put(MESSAGE).putInt(smallest).putInt(bound);
    }

    @Override
    public String toString() {
      return "a message from %d to %d".formatted(smallest, bound);
    }
  }
}
