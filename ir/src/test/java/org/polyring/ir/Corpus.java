package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Other people's test files, which are read where they lie and never copied. */
final class Corpus {
  private static final Path SHARED = Path.of("../../shared");

  private Corpus() {}

  /**
   * Returns the folder that a property names, or else the one of that name beside the checkout. A
   * test is skipped only if nothing asks for the folder and there is no {@code ../shared}.
   */
  static Path folder(String property, String name) {
    String given = System.getProperty(property);
    assumeTrue(given != null || Files.isDirectory(SHARED), "no corpus at " + SHARED);
    Path folder = given == null ? SHARED.resolve(name) : Path.of(given);
    assertTrue(Files.isRegularFile(folder.resolve("MANIFEST.tsv")), "no MANIFEST.tsv in " + folder);
    return folder;
  }

  /** Returns the manifest's rows, of which there must be some. */
  static List<List<String>> manifest(Path folder) throws IOException {
    List<List<String>> rows = Files.readAllLines(folder.resolve("MANIFEST.tsv")).stream()
        .skip(1)
        .map(line -> List.of(line.split("\t", -1)))
        .toList();
    assertFalse(rows.isEmpty(), "the manifest lists no file");
    return rows;
  }
}
