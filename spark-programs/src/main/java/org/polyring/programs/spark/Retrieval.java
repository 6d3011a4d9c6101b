package org.polyring.programs.spark;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.LongAccumulator;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.spark.SparkScheme;

/**
 * Private information retrieval in two dimensions. A query is an encrypted 0 or 1 for each place in
 * a shard and for each shard, so every shard does the same work and none learns what was asked.
 */
final class Retrieval {
  static final int SHARDS = 16;
  static final int RECORDS = 32;

  private static final long PLAINTEXT_MODULUS = 65537;
  private static final int QUERIES = 3;

  /** A plaintext keeps the form in which it was last used, so a cached shard stays transformed. */
  private record Shard(int index, List<Plaintext> records) {}

  private Retrieval() {}

  /** Returns whether each query got its record. */
  static boolean run(SparkSession spark, int shards, int records, PrintStream out) {
    Bgv bgv = Bgv.of(BgvParameters.builder()
        .depth(2)
        .plaintextModulus(PLAINTEXT_MODULUS)
        .additions(shards * records)
        .build());
    int slots = bgv.parameters().slotCount();
    var context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    LongAccumulator loads = spark.sparkContext().longAccumulator();
    boolean right = true;
    try (SecretKey secret = bgv.newSecretKey();
        SparkScheme<BgvCiphertext, long[]> he = SparkScheme.of(
            spark, bgv, secret.publicKey(), secret.evaluationKeys(KeyRequest.multiplication()))) {
      JavaRDD<Shard> database = context
          .parallelize(IntStream.range(0, shards).boxed().toList(), shards)
          .map(shard -> {
            loads.add(1);
            return new Shard(
                shard,
                IntStream.range(shard * records, (shard + 1) * records)
                    .mapToObj(index -> he.scheme().encode(contents(index, slots)))
                    .toList());
          })
          .cache();
      out.printf("%d shards hold %d records of %d KiB each.%n", shards, records, slots >> 9);

      for (int index : new SplittableRandom().ints(QUERIES, 0, shards * records).toArray()) {
        Broadcast<byte[][]> place = context.broadcast(select(index % records, records, he, secret));
        Broadcast<byte[][]> shard = context.broadcast(select(index / records, shards, he, secret));
        byte[] answer = database
            .map(part -> he.write(answer(he, part, place.value(), shard.value()[part.index])))
            .treeReduce((a, b) -> he.write(he.evaluator().add(he.read(a), he.read(b))));
        boolean found = Arrays.equals(contents(index, slots), bgv.decrypt(he.read(answer), secret));
        out.printf(
            "Record %d %s; shards loaded so far: %d.%n",
            index, found ? "came back" : "is WRONG", loads.value());
        right &= found;
        place.destroy();
        shard.destroy();
      }
      database.unpersist();
    }
    return right;
  }

  /** The client's part: a 1 in every slot of ciphertext {@code wanted}, and 0 in the others. */
  private static byte[][] select(
      int wanted, int count, SparkScheme<BgvCiphertext, long[]> he, SecretKey secret) {
    long[] slots = new long[he.scheme().parameters().slotCount()];
    byte[][] query = new byte[count][];
    for (int i = 0; i < count; i++) {
      Arrays.fill(slots, i == wanted ? 1 : 0);
      query[i] = he.write(he.scheme().encrypt(slots, secret));
    }
    return query;
  }

  /** A shard's part: the record at the chosen place if this is the chosen shard, or else zero. */
  private static BgvCiphertext answer(
      SparkScheme<BgvCiphertext, long[]> he, Shard shard, byte[][] places, byte[] chosen) {
    Evaluator<BgvCiphertext, long[]> on = he.evaluator();
    BgvCiphertext record = on.multiply(he.read(places[0]), shard.records.get(0));
    for (int i = 1; i < places.length; i++) {
      record = on.add(record, on.multiply(he.read(places[i]), shard.records.get(i)));
    }
    return on.multiply(record, he.read(chosen));
  }

  /** Stands in for reading a record from storage: 16 bits a slot. */
  private static long[] contents(int index, int slots) {
    return new SplittableRandom(index).longs(slots, 0, 1 << 16).toArray();
  }
}
