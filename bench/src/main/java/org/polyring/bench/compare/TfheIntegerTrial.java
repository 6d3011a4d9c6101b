package org.polyring.bench.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** Integers of 32 bits under {@code UINT4}: the bootstraps in a row, and a product on two threads. */
final class TfheIntegerTrial implements Trial {
  /** Insecure. */
  private static final int SMOKE_DEGREE = 256;

  @Override
  public String id() {
    return "tfhe-integers";
  }

  @Override
  public String description() {
    return "TFHE on 32 bits: bootstraps in a row; a product on two threads, against one thread";
  }

  @Override
  public void run(Roster roster, Effort effort, Report report)
      throws IOException, InterruptedException, Missing {
    TfheParameters parameters = effort.isSmoke()
        ? TfheParameters.UINT4.withInsecureSizes(8, SMOKE_DEGREE)
        : TfheParameters.UINT4;
    count(Tfhe.of(parameters), report);
    Size size = Size.of("tfhe-multiply", parameters.degree(), 1L << Integer.SIZE);
    String work = "TFHE 32-bit multiply, two threads";
    new Row(id(), work, Contestant.POLYRING, Contestant.ONE_THREAD, List.of(size), new Duel())
        .run(roster, effort, report);
  }

  private static void count(Tfhe tfhe, Report report) {
    try (TfheSecretKey key = tfhe.newSecretKey()) {
      List<Integer> batches = new ArrayList<>();
      TfheIntegerEvaluator on =
          tfhe.evaluator(key.evaluationKeys()).withListener(batches::add).integers();
      TfheInteger x = tfhe.encryptInteger(1900, Integer.SIZE, key);
      TfheInteger y = tfhe.encryptInteger(77, Integer.SIZE, key);
      on.add(x, y);
      report.add("Bootstraps in a row in a 32-bit add", describe(batches));
      batches.clear();
      on.lessThan(x, y);
      report.add("Bootstraps in a row in a 32-bit compare", describe(batches));
    }
  }

  private static String describe(List<Integer> batches) {
    int all = batches.stream().mapToInt(Integer::intValue).sum();
    return "%d, of %d in all".formatted(batches.size(), all);
  }
}
