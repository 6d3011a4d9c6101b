package org.polyring;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One case of the files in the resource folder vectors, whose README gives the format. */
public final class VectorCase {
  private final Map<String, String> fields = new HashMap<>();

  private VectorCase() {}

  /** The cases of files named without their ending. */
  public static List<VectorCase> read(String... files) {
    List<VectorCase> cases = new ArrayList<>();
    for (String file : files) {
      try (InputStream in = VectorCase.class.getResourceAsStream("/vectors/" + file + ".txt")) {
        for (String line : new String(in.readAllBytes(), US_ASCII).lines().toList()) {
          if (line.startsWith("case ")) {
            cases.add(new VectorCase());
          }
          if (!line.isBlank() && !line.startsWith("#")) {
            String[] parts = line.split(" ", 2);
            cases.get(cases.size() - 1).fields.put(parts[0], parts[1]);
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return cases;
  }

  public boolean has(String key) {
    return fields.containsKey(key);
  }

  public String get(String key) {
    return fields.get(key);
  }

  public int n() {
    return Integer.parseInt(get("n"));
  }

  public BigInteger[] numbers(String key) {
    return parse(get(key));
  }

  public long[] longs(String key) {
    return toLongs(numbers(key));
  }

  /** The input a or b modulo q, or its rows one after another modulo the moduli. */
  public BigInteger[] input(String key) {
    String[] parts = get(key).split(" ", 2);
    if (parts[0].equals("list")) {
      return parse(parts[1]);
    }
    // SplittableRandom is SplitMix64.
    SplittableRandom random =
        parts[0].equals("seed") ? new SplittableRandom(Long.parseUnsignedLong(parts[1])) : null;
    return Arrays.stream(numbers(has("q") ? "q" : "moduli"))
        .flatMap(q -> Stream.generate(() -> next(random, q)).limit(n()))
        .toArray(BigInteger[]::new);
  }

  /** The input a or b as one row of words per modulus. */
  public long[][] rows(String key) {
    long[] flat = toLongs(input(key));
    long[][] rows = new long[flat.length / n()][];
    Arrays.setAll(rows, i -> Arrays.copyOfRange(flat, i * n(), (i + 1) * n()));
    return rows;
  }

  private static BigInteger next(SplittableRandom random, BigInteger q) {
    BigInteger max = q.subtract(BigInteger.ONE);
    if (random == null) {
      return max;
    }
    BigInteger value = BigInteger.ZERO;
    for (int i = 0; i < Math.max(1, (max.bitLength() + 63) / 64); i++) {
      value = value.shiftLeft(64).add(new BigInteger(Long.toUnsignedString(random.nextLong())));
    }
    return value.mod(q);
  }

  /** Checks a result given as rows of words. */
  public void assertResult(long[]... rows) {
    assertText(Arrays.stream(rows).flatMapToLong(Arrays::stream).mapToObj(Long::toUnsignedString));
  }

  public void assertResult(BigInteger[] values) {
    assertText(Arrays.stream(values).map(BigInteger::toString));
  }

  private void assertText(Stream<String> values) {
    String text = values.collect(Collectors.joining(" "));
    if (has("out")) {
      assertEquals(get("out"), text, toString());
      return;
    }
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(US_ASCII));
      assertEquals(get("sha256"), HexFormat.of().formatHex(digest), toString());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }

  private static BigInteger[] parse(String text) {
    return Arrays.stream(text.split(" ")).map(BigInteger::new).toArray(BigInteger[]::new);
  }

  private static long[] toLongs(BigInteger[] values) {
    return Arrays.stream(values).mapToLong(BigInteger::longValue).toArray();
  }

  @Override
  public String toString() {
    return get("case");
  }
}
