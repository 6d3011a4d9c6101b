package org.polyring.integration;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows the changelog's upgrade steps in a copy of a release's manual, as its reader would.
 * {@code .ci/promises} runs this file on its own.
 */
final class Upgrade {
  private static final Pattern DIFF = Pattern.compile("(?ms)^( *)```diff *\n(.*?)^ *```");
  private static final Pattern CODE = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern BETWEEN_STEPS = Pattern.compile("(?m)^(@@.*)? *\n");

  /** Replaces one piece of code, which may be part of a line, however it is spaced or wrapped. */
  record Step(String before, String after) {
    Step {
      if (before.isBlank()) {
        throw new IllegalArgumentException(
            "this step has no line that says where it goes:\n" + after);
      }
    }

    static Step parse(String lines) {
      return new Step(side(lines, "+"), side(lines, "-"));
    }

    private static String side(String lines, String otherSign) {
      return lines
          .lines()
          .filter(line -> !line.startsWith(otherSign))
          .map(line -> line.replaceFirst("^[-+]", "").strip())
          .collect(joining("\n"));
    }

    String apply(String code) {
      String words = Stream.of(before.split("\\s+")).map(Pattern::quote).collect(joining("\\s+"));
      return code.replaceAll(words, Matcher.quoteReplacement(after));
    }
  }

  private Upgrade() {}

  /** Takes the changelog, the release's name, and the folder whose files it rewrites. */
  public static void main(String[] args) throws IOException {
    List<Step> steps = steps(Files.readString(Path.of(args[0])), args[1]);
    apply(steps, Path.of(args[2]));
    System.out.println("Upgrade steps followed: " + steps.size());
  }

  /** The steps above the release's heading, from the top. */
  static List<Step> steps(String changelog, String release) {
    Matcher heading = Pattern.compile("(?m)^## .*" + Pattern.quote(release)).matcher(changelog);
    if (!heading.find()) {
      throw new IllegalArgumentException("the changelog has no heading for " + release);
    }
    var steps = new ArrayList<Step>();
    for (MatchResult diff :
        DIFF.matcher(changelog).region(0, heading.start()).results().toList()) {
      String lines = diff.group(2).replaceAll("(?m)^" + diff.group(1), "");
      BETWEEN_STEPS
          .splitAsStream(lines)
          .filter(s -> !s.isBlank())
          .map(Step::parse)
          .forEach(steps::add);
    }
    return steps;
  }

  /** Rewrites the code blocks of each page, and the whole of any other file. */
  static void apply(List<Step> steps, Path folder) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(folder)) {
      files = all.filter(Files::isRegularFile).toList();
    }
    for (Step step : steps) {
      boolean changed = false;
      for (Path file : files) {
        String before = Files.readString(file);
        String after = file.toString().endsWith(".md")
            ? CODE.matcher(before)
                .replaceAll(code -> Matcher.quoteReplacement(step.apply(code.group())))
            : step.apply(before);
        changed |= !after.equals(before);
        Files.writeString(file, after);
      }
      if (!changed) {
        throw new IllegalArgumentException(
            "this step matches no sample of the release:\n" + step.before());
      }
    }
  }
}
