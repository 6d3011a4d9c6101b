package org.polyring.ntt.internal;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScratchTest {
  @Test
  void lendsEachArrayOnceAndReusesIt() {
    long[] first;
    long[][] table;
    try (Scratch outer = Scratch.open();
        Scratch inner = Scratch.open()) {
      table = outer.rows(2, 7);
      first = table[0];
      assertNotSame(first, table[1]);
      assertNotSame(first, inner.row(7));
    }
    assertNull(table[0]);
    try (Scratch again = Scratch.open()) {
      assertSame(first, again.row(7));
    }
  }

  @Test
  void wipesIdleMemoryAtOnceAndBusyMemoryWhenItIsReturned() {
    long[] idle;
    long[] busy;
    try (Scratch outer = Scratch.open()) {
      busy = outer.row(1);
      busy[0] = 5;
      try (Scratch inner = Scratch.open()) {
        idle = inner.row(1);
        idle[0] = 6;
      }
      Scratch.wipeAll();
      assertEquals(0, idle[0]);
      assertEquals(5, busy[0]);
    }
    assertEquals(0, busy[0]);
  }

  /** Two slots each take two thirds of what the pool may keep. */
  static final class Crowded {
    private Crowded() {}

    public static void main(String[] args) {
      int share = (int) (Runtime.getRuntime().maxMemory() / 8 / Long.BYTES * 2 / 3);
      long[] row;
      try (Scratch busy = Scratch.open()) {
        try (Scratch idle = Scratch.open()) {
          idle.row(share)[0] = 1;
        }
        row = busy.row(share);
      }
      try (Scratch again = Scratch.open()) {
        System.out.println(again.row(share) == row ? "kept" : "dropped");
      }
    }
  }

  @Test
  void idleSlotsGiveWayToABusyOne() throws IOException {
    String output = Jvm.run(Crowded.class, "-Xmx32m");
    assertTrue(output.contains("kept"), output);
  }

  @Test
  void aSlotThatHasServedManySizesStartsAfresh() {
    long[] row;
    try (Scratch scratch = Scratch.open()) {
      row = scratch.row(3);
      row[0] = 7;
      scratch.rows(5000, 1);
    }
    try (Scratch again = Scratch.open()) {
      assertNotSame(row, again.row(3));
      again.table(2);
    }
    assertEquals(0, row[0]);
    try (Scratch again = Scratch.open()) {
      assertEquals(4, again.table(4).length);
    }
  }

  @Test
  void memoryBeyondThePoolIsZeroedAndLetGo() {
    List<Scratch> leases = Stream.generate(Scratch::open).limit(100).toList();
    long[] row = leases.get(99).row(1);
    row[0] = 7;
    leases.forEach(Scratch::close);
    assertArrayEquals(new long[1], row);
  }
}
