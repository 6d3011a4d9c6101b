package org.polyring.ir.internal.netlist;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.netlist.Gate.Lookup;

class NetlistTest {
  private static final Op OP = new Op(new OpKind("test", 0, 0, 0, false, null, List.of()), 0, null);

  private final Netlist netlist = new Netlist(1000);

  private static int parity(int x) {
    return Integer.bitCount(x) % 2;
  }

  private static Sum positional(Sum... bits) {
    Sum sum = Sum.of(0);
    for (Sum bit : bits) {
      sum = bit.plus(2, sum);
    }
    return sum;
  }

  private Sum bit() {
    return netlist.input(1);
  }

  private String circuit(Sum... outputs) {
    return new Layers(netlist, List.of(outputs)).toString();
  }

  @Test
  void threeBitsTakeOneLookupAndFourTakeTwo() {
    assertEquals(
        "1 lookups in 1 layers",
        circuit(netlist.lookUp(OP, positional(bit(), bit(), bit()), NetlistTest::parity)));
    assertEquals(
        "2 lookups in 2 layers",
        circuit(netlist.lookUp(OP, positional(bit(), bit(), bit(), bit()), NetlistTest::parity)));
  }

  @Test
  void aTopBitThatALookupGaveCostsNoMore() {
    Sum top = netlist.lookUp(OP, positional(bit(), bit()), NetlistTest::parity);
    assertEquals(
        "2 lookups in 2 layers",
        circuit(netlist.lookUp(OP, positional(top, bit(), bit(), bit()), NetlistTest::parity)));
  }

  @Test
  void whatIsRepeatedDecidedOrUnusedTakesNoLookup() {
    Sum a = bit();
    Sum b = bit();
    Sum first = netlist.lookUp(OP, positional(a, b), NetlistTest::parity);
    assertEquals(first, netlist.lookUp(OP, positional(a, b, Sum.of(0)), NetlistTest::parity));
    assertEquals(
        Sum.of(1).plus(-1, a), netlist.lookUp(OP, positional(a, Sum.of(1)), NetlistTest::parity));
    assertEquals(Sum.of(0), netlist.lookUp(OP, positional(a, a), NetlistTest::parity));
    assertEquals("0 lookups in 0 layers", circuit(a));
  }

  /** The small sizes of the other tests would bear more. */
  @Test
  void noLookupGetsMoreNoiseThanUint4Bears() {
    var random = new Random(1);
    for (int round = 0; round < 50; round++) {
      Sum sum = Sum.of(0);
      while (sum.largest() < Sum.LARGEST) {
        sum = sum.plus(1 + random.nextInt(Sum.LARGEST - sum.largest()), bit());
      }
      netlist.lookUp(OP, sum, NetlistTest::parity);
    }
    assertTrue(netlist.gates().stream()
        .map(gate -> ((Lookup) gate).index())
        .allMatch(index ->
            index.wires().stream().mapToInt(index::weight).map(w -> w * w).sum() <= 25));
  }

  @Test
  void aChainHoldsFewCiphertextsHoweverLongItIs() {
    Sum key = bit();
    Sum state = bit();
    for (int i = 0; i < 100; i++) {
      state = netlist.lookUp(OP, positional(state, key), NetlistTest::parity);
    }
    assertEquals("100 lookups in 100 layers", circuit(state));
    assertEquals(5, new Layers(netlist, List.of(state)).mostHeld());
  }

  @Test
  void aCircuitPastTheLimitIsRefused() {
    for (int i = 0; i < 1000; i++) {
      bit();
    }
    String message = assertThrows(IllegalArgumentException.class, this::bit).getMessage();
    assertTrue(message.contains("limit of 1000"), message);
  }
}
