package org.polyring.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes a made-up payroll for {@link Statistics}. */
final class Payroll {
  static final int ROWS = 100_000;

  private static final List<String> DEPARTMENTS =
      List.of("Design", "Research", "Sales, export", "Support");

  private Payroll() {}

  /** Replaces no file. */
  static void write(Path file, int rows) throws IOException {
    var random = new Random(1);
    try (var text = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW);
        var csv = new CSVPrinter(text, CSVFormat.DEFAULT)) {
      csv.printRecord("age", "salary", "department");
      for (int row = 0; row < rows; row++) {
        int age = random.nextInt(18, 81), department = random.nextInt(DEPARTMENTS.size());
        int salary = 20_000 + 600 * age + random.nextInt(30_000 * (1 + department));
        csv.printRecord(age, salary, DEPARTMENTS.get(department));
      }
    }
  }
}
