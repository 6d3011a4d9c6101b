package org.polyring.schemes.internal.radix;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.schemes.internal.network.Wire;

/**
 * The carries of a sum of two, by the tree of Brent and Kung, <i>A regular layout for parallel
 * adders</i> (1982).
 *
 * <p>A span of digits stops a carry, passes it on, or makes one. Write 0, 1 and 2 for that, which is
 * what two bits that do the same add up to. Neighbouring spans then join like the places of a binary
 * sum, so with the weights 1, 2, 4 and 8, one lookup across the padding bit joins four.
 */
final class Carries {
  /** It passes a carry on if its terms add up to the pivot, and makes one if they pass it. */
  private record Span(List<Wire> terms, int pivot) {}

  private final Radix radix;
  private final int fanIn;
  private final List<Span> places;

  Carries(Word a, Word b) {
    radix = a.radix();
    fanIn = radix.base == 2 ? 2 : 4;
    places = IntStream.range(0, a.length())
        .mapToObj(i -> new Span(List.of(a.digit(i), b.digit(i)), radix.base - 1))
        .toList();
  }

  /** The carry into each digit, given that into the first. */
  List<Wire> into(Wire first) {
    return into(places, first);
  }

  /** The carry out of the last digit. */
  Wire out(Wire first) {
    List<Span> spans = places;
    while (spans.size() > 1) {
      spans = groups(spans).stream().map(this::join).toList();
    }
    return carry(spans.get(0), first);
  }

  private List<Wire> into(List<Span> spans, Wire first) {
    if (spans.size() == 1) {
      return List.of(first);
    }
    List<List<Span>> groups = groups(spans);
    List<Wire> intoGroups = into(groups.stream().map(this::join).toList(), first);
    List<Wire> carries = new ArrayList<>();
    for (int g = 0; g < groups.size(); g++) {
      carries.add(intoGroups.get(g));
      for (int k = 1; k < groups.get(g).size(); k++) {
        carries.add(carry(join(groups.get(g).subList(0, k)), intoGroups.get(g)));
      }
    }
    return carries;
  }

  private List<List<Span>> groups(List<Span> spans) {
    return IntStream.iterate(0, i -> i < spans.size(), i -> i + fanIn)
        .mapToObj(i -> spans.subList(i, Math.min(spans.size(), i + fanIn)))
        .toList();
  }

  private Wire carry(Span span, Wire in) {
    List<Wire> terms = Stream.concat(span.terms().stream(), Stream.of(in)).toList();
    return radix.atLeast(radix.sum(terms), span.pivot() + 1);
  }

  private Span join(List<Span> spans) {
    if (spans.size() == 1) {
      return spans.get(0);
    }
    if (radix.base == 2) {
      // A span is two bits here, and the upper one treats each bit of the lower as a carry.
      return new Span(
          spans.get(0).terms().stream().map(bit -> carry(spans.get(1), bit)).toList(), 1);
    }
    List<Wire> states = IntStream.range(0, spans.size())
        .mapToObj(i -> state(spans.get(i), 1 << i))
        .toList();
    return new Span(states, (1 << spans.size()) - 1);
  }

  /** The table applies the weight, since a product would multiply the noise. */
  private Wire state(Span span, int weight) {
    return radix.map(radix.sum(span.terms()), m -> weight * (1 + Integer.signum(m - span.pivot())));
  }
}
