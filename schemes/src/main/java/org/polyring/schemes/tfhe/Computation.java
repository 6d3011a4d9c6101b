package org.polyring.schemes.tfhe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.polyring.schemes.internal.network.Network;
import org.polyring.schemes.internal.network.Source;
import org.polyring.schemes.internal.network.Wire;
import org.polyring.schemes.internal.radix.Radix;
import org.polyring.schemes.internal.radix.Word;

/** One call's network of lookups: ciphertexts become its wires, and its outputs ciphertexts. */
final class Computation {
  final Network network;
  final Radix radix;
  private final TfheEvaluator on;
  private final TfheParameters parameters;
  private final Map<TfheCiphertext, Wire> wires = new HashMap<>();
  private final Map<Source, TfheCiphertext> inputs = new HashMap<>();

  Computation(TfheEvaluator on) {
    this.on = on;
    parameters = on.parameters();
    network = new Network(parameters.encoding());
    radix = new Radix(network);
  }

  Wire wire(TfheCiphertext x) {
    return wires.computeIfAbsent(on.own(x), unknown -> {
      Wire wire = network.input(x.words, x.smallest(), x.largest(), x.noise());
      wire.terms().keySet().forEach(source -> inputs.put(source, x));
      return wire;
    });
  }

  Word word(TfheInteger x) {
    return new Word(radix, x.digits().stream().map(this::wire).toList(), x.bits(), x.isSigned());
  }

  /** Runs what these wires need. A computation runs once. */
  List<TfheCiphertext> run(List<Wire> outputs) {
    Function<Source, long[]> words = network.run(outputs, on.engine);
    return outputs.stream().map(wire -> ciphertext(wire, words)).toList();
  }

  TfheInteger runWord(Word output) {
    return runWords(output).get(0);
  }

  List<TfheInteger> runWords(Word... outputs) {
    List<Wire> digits = new ArrayList<>();
    for (Word output : outputs) {
      digits.addAll(output.digits());
    }
    List<TfheCiphertext> rest = run(digits);
    List<TfheInteger> integers = new ArrayList<>();
    for (Word output : outputs) {
      IntegerType type = IntegerType.of(parameters, output.bits(), output.signed());
      integers.add(new TfheInteger(type, rest.subList(0, type.length())));
      rest = rest.subList(type.length(), rest.size());
    }
    return integers;
  }

  private TfheCiphertext ciphertext(Wire wire, Function<Source, long[]> words) {
    long[] sum = on.constant(wire.constant()).words;
    NoiseTerms noise = NoiseTerms.NONE;
    for (Map.Entry<Source, Integer> term : wire.terms().entrySet()) {
      long[] part = words.apply(term.getKey());
      TfheCiphertext input = inputs.get(term.getKey());
      NoiseTerms source =
          input == null ? NoiseTerms.source(part, parameters.noise.bootstrapped) : input.noise;
      sum = parameters.torus.multiplyAdd(part, term.getValue(), sum);
      noise = source.multiplyAdd(term.getValue(), noise);
    }
    return new TfheCiphertext(
        parameters, on.keys().fingerprint(), sum, wire.smallest(), wire.largest(), noise);
  }
}
