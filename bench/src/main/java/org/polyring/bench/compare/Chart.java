package org.polyring.bench.compare;

import java.util.List;
import java.util.Locale;

/** The ratios as horizontal bars in SVG, with a line at the peer's cost. */
final class Chart {
  private static final int WIDTH = 900;
  private static final int LEFT = 420;
  private static final int RIGHT = 830;
  private static final int TOP = 80;
  private static final int PITCH = 20;
  private static final String AHEAD = "#2b6cb0";
  private static final String BEHIND = "#dd6b20";

  /** Longer bars are cut off, so that they do not flatten the rest. */
  private static final double MAX_RATIO = 3;

  private final StringBuilder svg = new StringBuilder();
  private final double axisEnd;

  private Chart(List<Result> results) {
    double largest = results.stream().mapToDouble(Result::ratio).max().orElse(1);
    this.axisEnd = Math.min(MAX_RATIO, Math.ceil(2 * Math.max(2, largest)) / 2);
  }

  static String of(List<Result> results, Machine machine) {
    var chart = new Chart(results);
    int bottom = TOP + PITCH * results.size();
    chart.heading(bottom + 16, machine);
    chart.axis(bottom);
    for (int i = 0; i < results.size(); i++) {
      chart.bar(results.get(i), TOP + PITCH * i);
    }
    return chart.svg + "</svg>\n";
  }

  private void heading(int height, Machine machine) {
    svg.append(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='%s' viewBox='0 0 %1$s %2$s'"
                .formatted(WIDTH, height)
            + " font-family='sans-serif' font-size='12' fill='#1a202c'>\n");
    rectangle(0, 0, WIDTH, height, "white");
    text(
        16,
        26,
        "font-size='16' font-weight='bold'",
        "Polyring's time or size over the other's: shorter is better");
    text(16, 46, "fill='#4a5568'", machine.model() + ". " + machine.caveat());
  }

  private void axis(int bottom) {
    for (int halves = 0; halves <= 2 * axisEnd; halves++) {
      double x = x(halves / 2.0);
      rectangle(x, TOP - 4, 1, bottom - TOP + 4, halves == 2 ? "#718096" : "#e2e8f0");
      text(
          x,
          TOP - 9,
          "text-anchor='middle'",
          halves == 2 ? "the same" : String.valueOf(halves / 2.0));
    }
  }

  private void bar(Result result, int y) {
    text(16, y + 14, "", result.work());
    text(LEFT - 8, y + 14, "text-anchor='end' fill='#4a5568'", result.against());
    String color = result.ratio() <= 1 ? AHEAD : BEHIND;
    rectangle(LEFT, y + 3, Math.max(1, x(result.ratio()) - LEFT), PITCH - 6, color);
    text(WIDTH - 16, y + 14, "text-anchor='end'", Result.figure(result.ratio()));
  }

  private double x(double ratio) {
    return LEFT + (RIGHT - LEFT) * Math.min(ratio, axisEnd) / axisEnd;
  }

  private void rectangle(double x, int y, double width, int height, String color) {
    svg.append(String.format(
        Locale.ROOT,
        "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='%s'/>\n",
        x,
        y,
        width,
        height,
        color));
  }

  private void text(double x, int y, String style, String content) {
    String escaped = content.replace("&", "&amp;").replace("<", "&lt;");
    svg.append(
        String.format(Locale.ROOT, "<text x='%.1f' y='%d' %s>%s</text>\n", x, y, style, escaped));
  }
}
