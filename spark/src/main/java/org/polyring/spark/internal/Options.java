package org.polyring.spark.internal;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The arguments of {@code spark/run}. */
record Options(Program program, String master, String folder, boolean quick) {
  enum Program {
    SUM,
    PIR,
    BENCH
  }

  static Options parse(List<String> args) {
    Iterator<String> words = args.stream()
        .flatMap(word -> word.startsWith("--") ? Stream.of(word.split("=", 2)) : Stream.of(word))
        .iterator();
    Program program =
        switch (words.hasNext() ? words.next() : "") {
          case "sum" -> Program.SUM;
          case "pir" -> Program.PIR;
          case "bench" -> Program.BENCH;
          default -> throw new IllegalArgumentException("name a program: sum, pir or bench");
        };
    String master = program == Program.BENCH ? "local-cluster[2,1,1536]" : "local[*]";
    String folder = "";
    boolean quick = false;
    while (words.hasNext()) {
      String flag = words.next();
      switch (flag) {
        case "--master" -> master = value(flag, words);
        case "--folder" -> folder = value(flag, words);
        case "--quick" -> quick = true;
        default -> throw new IllegalArgumentException("unknown argument '%.60s'".formatted(flag));
      }
    }
    if (folder.isEmpty() && program != Program.PIR && !Sessions.isLocal(master)) {
      throw new IllegalArgumentException("a cluster needs a --folder that all its machines reach");
    }
    return new Options(program, master, folder, quick);
  }

  private static String value(String flag, Iterator<String> words) {
    if (!words.hasNext()) {
      throw new IllegalArgumentException(flag + " needs a value");
    }
    return words.next();
  }
}
