package org.polyring.examples;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.circuits.Circuit;
import org.polyring.circuits.Values;

/** For each department, how many are over 40 and what they earn. The server sees no row. */
public final class Statistics {
  private Statistics() {}

  /** Takes the ages, the salaries, and for each group a column of ones and zeros. */
  public static Circuit circuit(Circuit.Options options, int rows, int groups) {
    return Circuit.of(options, c -> {
      Values age = c.input(rows, 14, 100), salary = c.input(rows, 0, 500_000);
      Values older = age.greaterThan(40.5, 0.5);
      Values olderSalary = salary.multiply(older);
      for (int group = 0; group < groups; group++) {
        Values member = c.input(rows, 0, 1);
        c.output(older.dot(member), 0.4); // Rounding then gives the exact count.
        c.output(olderSalary.dot(member), 0.1 * rows);
      }
    });
  }

  static void run(Circuit.Options options, Path file, Report report) throws IOException {
    Table table = Table.read(file, List.of("age", "salary", "department"));
    double[] age = table.numbers("age"), salary = table.numbers("salary");
    List<String> department = table.texts("department");
    List<String> groups = department.stream().distinct().sorted().toList();
    Circuit query = report.time("plan", () -> circuit(options, age.length, groups.size()));
    report.line("%s", query.explain());

    List<double[]> inputs = new ArrayList<>(List.of(age, salary));
    for (String group : groups) {
      inputs.add(department.stream().mapToDouble(d -> d.equals(group) ? 1 : 0).toArray());
    }
    List<double[]> results = report.time("run", () -> query.run(inputs.toArray(double[][]::new)));

    for (int g = 0; g < groups.size(); g++) {
      String group = groups.get(g);
      double[] plain = IntStream.range(0, age.length)
          .filter(row -> age[row] > 40 && department.get(row).equals(group))
          .mapToDouble(row -> salary[row])
          .toArray();
      long count = Math.round(results.get(2 * g)[0]);
      report.compare(group + ", over 40", (long) plain.length, count);
      if (count > 0) {
        double mean = Arrays.stream(plain).sum() / plain.length, sum = results.get(2 * g + 1)[0];
        report.compare("  their mean salary", mean, sum / count, 0.1 * age.length / count);
      }
    }
  }
}
