package org.polyring.seal.internal.objects;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.IntFunction;
import org.polyring.NttPoly;
import org.polyring.rns.SwitchingKey;
import org.polyring.seal.internal.bytes.Sink;
import org.polyring.seal.internal.bytes.Source;
import org.polyring.seal.internal.objects.CiphertextFormat.Parts;

/**
 * SEAL's relinearization keys, or else its Galois keys. Either is a table whose entry i is empty, or has
 * the key of the Galois element 2i + 1, with a row for each prime of a ciphertext. The table for
 * relinearization has one entry, and so the element 1 stands for it, as it does in the schemes.
 */
record KeySetFormat(Context context, boolean galois) {
  /** No more can be stored. */
  private static final int MAX_KEYS = 10_000;

  private static final String ADVICE = "send fewer keys, or raise -Xmx or SealOptions.maxBytes";

  /** Adds the keys by Galois element. Those that are there count towards the limit. */
  void read(InputStream in, SortedMap<Integer, SwitchingKey> keys) throws IOException {
    int most = Math.min(entries(), mostKeys());
    Source.Expected expected = most < entries()
        ? new Source.Expected(noun(), bytes(most, false), ADVICE)
        : new Source.Expected(noun(), bytes(most, false));
    Source.read(in, expected, members -> parse(members, keys));
  }

  private SortedMap<Integer, SwitchingKey> parse(Source in, SortedMap<Integer, SwitchingKey> keys)
      throws IOException {
    context.parseLevel(in, true);
    long entries = in.word();
    if (entries != entries()) {
      throw new IllegalArgumentException(
          "its table has %s entries and not %d, so it holds another kind of key"
              .formatted(Long.toUnsignedString(entries), entries()));
    }
    for (int g = 1; g < 2 * entries; g += 2) {
      long rows = in.word();
      if (rows == 0 && galois) {
        continue;
      }
      if (rows != rows()) {
        throw new IllegalArgumentException(
            "a key has %s rows, but must have %d".formatted(Long.toUnsignedString(rows), rows()));
      }
      if (keys.size() >= mostKeys()) {
        throw new IllegalArgumentException(
            "there is room for only %d keys; %s".formatted(mostKeys(), ADVICE));
      }
      SwitchingKey key = parseKey(in, g);
      // The identity needs no key, and must not be taken for relinearization.
      if (g > 1 || !galois) {
        keys.put(g, key);
      }
    }
    return keys;
  }

  private int mostKeys() {
    long each = 2 * rows() * CiphertextFormat.words(context.ring(context.keyLevel())) * Long.BYTES;
    return (int) Math.min(MAX_KEYS, context.settings.maxBytes() / each);
  }

  private SwitchingKey parseKey(Source in, int g) throws IOException {
    var format = new CiphertextFormat(context);
    List<List<NttPoly>> rows = new ArrayList<>();
    while (rows.size() < rows()) {
      rows.add(context.fromSeal(in.nested(row -> format.parse(row, true)).polynomials()));
    }
    return SwitchingKey.of(context.keySwitch(), g, rows);
  }

  /** Writes the keys of some Galois elements, and asks for the rows of each when its turn comes. */
  void write(Set<Integer> elements, IntFunction<List<Parts>> rows, boolean seeded, OutputStream out)
      throws IOException {
    var format = new CiphertextFormat(context);
    context.write(out, bytes(elements.size(), seeded), members -> {
      context.writeLevel(context.keyLevel(), members);
      members.words(entries());
      for (int g = 1; g < 2 * entries(); g += 2) {
        List<Parts> key = elements.contains(g) ? rows.apply(g) : List.of();
        members.words(key.size());
        for (Parts row : key) {
          members.nested(format.bytes(row), nested -> format.write(row, nested));
        }
      }
    });
  }

  private long bytes(int keys, boolean seeded) {
    long row = Sink.nestedBytes(new CiphertextFormat(context).bytes(context.keyLevel(), 2, seeded));
    return EncryptionParameters.ID_BYTES + (1L + entries()) * Long.BYTES + row * rows() * keys;
  }

  private int entries() {
    return galois ? context.seal.degree() : 1;
  }

  private long rows() {
    return context.keyLevel();
  }

  private String noun() {
    return galois ? "Galois keys" : "relinearization keys";
  }
}
