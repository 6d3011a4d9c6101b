package org.polyring.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.csv.DuplicateHeaderMode;
import org.apache.commons.io.input.BOMInputStream;

/**
 * The columns of a CSV file in UTF-8, by the names in its first line.
 *
 * @param separator a comma, a semicolon or a tab, whichever parts those names
 */
record Table(List<CSVRecord> rows, String separator) {
  private static final CSVFormat FORMAT = CSVFormat.DEFAULT
      .builder()
      .setHeader()
      .setIgnoreHeaderCase(true)
      .setAllowMissingColumnNames(true)
      .setDuplicateHeaderMode(DuplicateHeaderMode.ALLOW_EMPTY)
      .setTrim(true)
      .get();

  /** Where commas do not part the fields, they may be the decimal sign, and a dot may group thousands. */
  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9][0-9]{0,2}\\.[0-9]{3}");

  /** Refuses a file that lacks one of these columns. */
  static Table read(Path file, List<String> columns) throws IOException {
    String text = text(file);
    String header = text.stripLeading().lines().findFirst().orElse("");
    String separator = Stream.of(";", "\t")
        .filter(each -> header.contains(each) && !header.contains(","))
        .findFirst()
        .orElse(",");
    try (CSVParser parser =
        CSVParser.parse(text, FORMAT.builder().setDelimiter(separator).get())) {
      if (!columns.stream().allMatch(parser.getHeaderMap()::containsKey)) {
        throw new IllegalArgumentException(
            "the first line of %s must name the columns %s, but has %s"
                .formatted(file, columns, parser.getHeaderNames()));
      }
      List<CSVRecord> rows = getRecords(parser);
      if (rows.isEmpty()) {
        throw new IllegalArgumentException(file + " has no rows below its header");
      }
      int width = parser.getHeaderNames().size();
      for (CSVRecord row : rows) {
        if (row.size() != width) {
          throw new IllegalArgumentException(
              "row %d has %d fields, but the header has %d; quote any field that holds a '%s'"
                  .formatted(row.getRecordNumber(), row.size(), width, separator));
        }
      }
      return new Table(rows, separator);
    }
  }

  private static String text(Path file) throws IOException {
    try (var bytes = BOMInputStream.builder().setPath(file).get()) {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.readAllBytes())).toString();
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

  private double number(CSVRecord row, String column) {
    String text = row.get(column);
    if (!separator.equals(",") && MAYBE_THOUSANDS.matcher(text).matches()) {
      throw refusal(
          row,
          column,
          "whose dot may group thousands; save it without groups, or with two decimals");
    }
    try {
      return new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw refusal(row, column, "but must be a number such as 1234.5");
    }
  }

  private static IllegalArgumentException refusal(CSVRecord row, String column, String reason) {
    return new IllegalArgumentException("the %s in row %d is '%s', %s"
        .formatted(column, row.getRecordNumber(), row.get(column), reason));
  }
}
