package org.polyring.bench.compare;

import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.internal.lookup.LookupEngine;
import org.polyring.schemes.internal.lookup.LookupEngines;
import org.polyring.schemes.internal.lookup.LookupKey;
import org.polyring.schemes.internal.lookup.ProcessorEngine;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/** Integers of 32 bits under {@code UINT4}: the bootstraps in a row, and a product on two threads. */
final class TfheIntegerTrial implements Trial {
  /** Insecure. */
  private static final int SMOKE_DEGREE = 256;

  /** The processor, counting what it is asked for. */
  private static final class Counter implements Accelerator, LookupEngines {
    int batches;
    int lookups;

    @Override
    public LookupEngine engine(LookupKey key) {
      LookupEngine processor = ProcessorEngine.of(key);
      return batch -> {
        batches++;
        lookups += batch.size();
        return processor.lookUp(batch);
      };
    }

    @Override
    public <T> T unwrap(Class<T> type) {
      return type.cast(this);
    }

    @Override
    public void close() {}
  }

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
    try (TfheSecretKey key = tfhe.newSecretKey();
        var counter = new Counter()) {
      TfheIntegerEvaluator on = tfhe.evaluator(key.evaluationKeys(), counter).integers();
      TfheInteger x = tfhe.encryptInteger(1900, Integer.SIZE, key);
      TfheInteger y = tfhe.encryptInteger(77, Integer.SIZE, key);
      BiConsumer<String, Runnable> line = (name, operation) -> {
        counter.batches = 0;
        counter.lookups = 0;
        operation.run();
        report.add(
            "Bootstraps in a row in a 32-bit " + name,
            "%d, of %d in all".formatted(counter.batches, counter.lookups));
      };
      line.accept("add", () -> on.add(x, y));
      line.accept("compare", () -> on.lessThan(x, y));
    }
  }
}
