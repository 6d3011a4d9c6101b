package org.polyring.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.DuplicateHeaderMode;
import org.apache.commons.io.input.BOMInputStream;

/** The columns of a CSV file in UTF-8, by the names in its first line. */
record Table(List<CSVRecord> rows) {
  private static final CSVFormat FORMAT = CSVFormat.DEFAULT
      .builder()
      .setHeader()
      .setIgnoreHeaderCase(true)
      .setAllowMissingColumnNames(true)
      .setDuplicateHeaderMode(DuplicateHeaderMode.ALLOW_EMPTY)
      .setTrim(true)
      .get();

  static Table read(Path file) throws IOException {
    try (var bytes = Files.newInputStream(file);
        var text = new InputStreamReader(
            BOMInputStream.builder().setInputStream(bytes).get(), UTF_8.newDecoder());
        CSVParser parser = FORMAT.parse(text)) {
      List<CSVRecord> rows = getRecords(parser);
      if (rows.isEmpty()) {
        throw new IllegalArgumentException(file + " has no rows below its header");
      }
      for (CSVRecord row : rows) {
        if (!row.isConsistent()) {
          throw new IllegalArgumentException(
              "row %d has %d fields, but the header has %d; part the fields by commas, and quote any that holds one"
                  .formatted(
                      row.getRecordNumber(), row.size(), parser.getHeaderNames().size()));
        }
      }
      return new Table(rows);
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException(file + " is not in UTF-8; save it so", e);
    }
  }

  /** Those that are not blank. */
  private static List<CSVRecord> getRecords(CSVParser parser) throws IOException {
    try {
      return parser.stream()
          .filter(row -> !row.stream().allMatch(String::isBlank))
          .toList();
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  List<String> texts(String column) {
    return rows.stream().map(row -> row.get(column)).toList();
  }

  double[] numbers(String column) {
    return rows.stream().mapToDouble(row -> number(row, column)).toArray();
  }

  private static double number(CSVRecord row, String column) {
    try {
      return new BigDecimal(row.get(column)).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "the %s in row %d is '%s', but must be a number such as 1234.5"
              .formatted(column, row.getRecordNumber(), row.get(column)),
          e);
    }
  }
}
