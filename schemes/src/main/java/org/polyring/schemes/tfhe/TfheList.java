package org.polyring.schemes.tfhe;

import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.ByteFormat;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.internal.SerialForms;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.tfhe.SharedMasks.Block;

/**
 * Values that a public key encrypted together, in the form to send. Each kN of their digits share a
 * mask, and a digit itself takes one word. Taking a value out needs no key and no bootstrap. Start at
 * {@link Tfhe#newList}. Immutable and thread-safe.
 */
public final class TfheList implements Serializable {
  private static final long serialVersionUID = 1;

  /** Their types must fit a stored header. */
  private static final int MAX_VALUES = 4096;

  private final transient List<Layout> layouts;
  private final transient SharedMasks messages;

  /** Where each value begins among the messages. */
  private final transient int[] starts;

  private TfheList(List<Layout> layouts, SharedMasks messages) {
    this.layouts = List.copyOf(layouts);
    this.messages = messages;
    starts = new int[layouts.size()];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + layouts.get(i - 1).length();
    }
  }

  /** Gathers up to 4,096 values, as the {@code encrypt} methods of {@link Tfhe} take them. For one thread. */
  public static final class Builder {
    private final TfheParameters parameters;
    private final List<Layout> layouts = new ArrayList<>();
    private final List<int[]> messages = new ArrayList<>();

    Builder(TfheParameters parameters) {
      this.parameters = parameters;
    }

    /** Adds a message from 0 to a public bound below p. */
    public Builder add(int message, int largest) {
      parameters.requireMessage(message, largest);
      return append(new Layout.Message(0, largest), message);
    }

    /** Adds a bit. */
    public Builder addBit(boolean bit) {
      return add(bit ? 1 : 0, 1);
    }

    /** Adds an unsigned integer. */
    public Builder addInteger(long value, int bits) {
      return addInteger(BigInteger.valueOf(value), bits);
    }

    /** The same, for values past a long too. */
    public Builder addInteger(BigInteger value, int bits) {
      IntegerType type = IntegerType.of(parameters, bits, false);
      return append(type, type.digits(value));
    }

    /** Adds a signed integer. */
    public Builder addSigned(long value, int bits) {
      return addSigned(BigInteger.valueOf(value), bits);
    }

    /** The same, for values past a long too. */
    public Builder addSigned(BigInteger value, int bits) {
      IntegerType type = IntegerType.of(parameters, bits, true);
      return append(type, type.digits(value));
    }

    private Builder append(Layout layout, int... digits) {
      if (layouts.size() == MAX_VALUES) {
        throw new IllegalStateException(
            "a list holds at most %d values; begin another".formatted(MAX_VALUES));
      }
      layouts.add(layout);
      messages.add(digits);
      return this;
    }

    /** Encrypts the values so far. */
    public TfheList encrypt(TfhePublicKey key) {
      parameters.require("the key", key.parameters().fingerprint());
      int[] all = messages.stream().flatMapToInt(IntStream::of).toArray();
      try (Sampler sampler = Sampler.create()) {
        return new TfheList(layouts, key.encrypt(all, sampler));
      }
    }
  }

  /** The number of values. */
  public int size() {
    return layouts.size();
  }

  /** Whether a value is an integer, and not a bit or message. */
  public boolean isInteger(int index) {
    return layout(index) instanceof IntegerType;
  }

  /** The integer at an index. Its sender chose its width and sign. */
  public TfheInteger integer(int index) {
    if (!(layout(index) instanceof IntegerType type)) {
      throw misread(index, "ciphertext");
    }
    return new TfheInteger(
        type, IntStream.range(0, type.length()).mapToObj(i -> extract(index, i)).toList());
  }

  /** The bit or message at an index. */
  public TfheCiphertext ciphertext(int index) {
    if (isInteger(index)) {
      throw misread(index, "integer");
    }
    return extract(index, 0);
  }

  private Layout layout(int index) {
    if (index < 0 || index >= size()) {
      throw new IllegalArgumentException(
          "index is %d, but the list has %d values".formatted(index, size()));
    }
    return layouts.get(index);
  }

  private TfheCiphertext extract(int index, int digit) {
    return messages.extract(starts[index] + digit, layouts.get(index).largest(digit));
  }

  private IllegalArgumentException misread(int index, String method) {
    return new IllegalArgumentException(
        "value %d is %s; take it with %s(%d)".formatted(index, layout(index), method, index));
  }

  /** The parameters that it was made under. */
  public TfheParameters parameters() {
    return messages.parameters();
  }

  /** The fingerprint of its secret key. */
  public long fingerprint() {
    return messages.fingerprint();
  }

  /** Writes it, and leaves the stream open. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.TFHE_LIST, this::putFields, records -> {
      for (Block block : messages.blocks()) {
        ByteFormat.write(block.mask(), records);
        ByteFormat.write(block.bodies(), records);
      }
    });
  }

  private void putFields(ByteBuffer fields) {
    fields.putLong(parameters().fingerprint()).putLong(fingerprint()).putInt(size());
    layouts.forEach(layout -> layout.put(fields));
  }

  private record Fields(long fingerprint, List<Layout> layouts) {}

  static TfheList read(InputStream in, TfheParameters parameters) throws IOException {
    return Header.read(
        in,
        Header.Kind.TFHE_LIST,
        (fields, version) -> getFields(fields, parameters),
        (fields, records) -> readBlocks(fields, records, parameters));
  }

  private static Fields getFields(ByteBuffer fields, TfheParameters parameters) {
    parameters.require("the stored list", fields.getLong());
    long fingerprint = fields.getLong();
    int size = Checks.range("the size of the stored list", fields.getInt(), 0, MAX_VALUES);
    List<Layout> layouts = new ArrayList<>();
    while (layouts.size() < size) {
      Layout layout = Layout.get(fields, parameters);
      if (layout.smallest() != 0 || layout.largest(0) >= parameters.messageModulus()) {
        throw new IllegalArgumentException(
            "the stored list holds %s, which no encryption gives".formatted(layout));
      }
      layouts.add(layout);
    }
    return new Fields(fingerprint, layouts);
  }

  /** Memory is taken only as the blocks arrive. */
  private static TfheList readBlocks(Fields fields, InputStream in, TfheParameters parameters)
      throws IOException {
    Ring ring = TfhePublicKey.ring(parameters);
    List<Block> blocks = new ArrayList<>();
    int count = fields.layouts.stream().mapToInt(Layout::length).sum();
    for (int left = count; left > 0; left -= ring.degree()) {
      Poly mask = ByteFormat.readPoly(in, ring);
      Ring bodies = parameters.vectors(Math.min(left, ring.degree()));
      blocks.add(new Block(mask, ByteFormat.readPoly(in, bodies)));
    }
    return new TfheList(fields.layouts, new SharedMasks(parameters, fields.fingerprint, blocks));
  }

  private Object writeReplace() {
    return new SerialForm(parameters(), this);
  }

  private void readObject(@SuppressWarnings("unused") ObjectInputStream in) throws IOException {
    throw SerialForms.bypassed();
  }

  @Override
  public String toString() {
    return "a list of %d values under %s".formatted(size(), parameters());
  }
}
