package org.polyring.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.client.CggiChoice;
import org.polyring.ir.internal.client.Usage;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.netlist.Netlist;
import org.polyring.ir.internal.netlist.Reading;
import org.polyring.ir.internal.netlist.Sum;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheParameters;

/** Compiles a cggi function, and matches its parameters and results with their source types. */
final class TfheCompiler {
  private final Program program;
  private final Op entry;
  private final EncryptedFunction.Options options;
  private final Reading reading;

  TfheCompiler(Program program, Op entry, Usage usage, EncryptedFunction.Options options) {
    this.program = program;
    this.entry = entry;
    this.options = options;
    this.reading = CggiChoice.reading(program.source(), entry, usage, options.tfhe.signedness());
  }

  TfheFunction compile() {
    Tfhe tfhe = Tfhe.of(parameters());
    Signature own = Functions.signature(entry);
    Signature source = options.tfhe.sourceTypes();
    TfhePorts parameters =
        ports("parameter", own.parameterTypes(), source == null ? null : source.parameterTypes());
    TfhePorts results =
        ports("result", own.resultTypes(), source == null ? null : source.resultTypes());
    return new TfheFunction(
        new Setup(program.compile(entry, reading)), tfhe, options.executor, parameters, results);
  }

  private TfheParameters parameters() {
    TfheParameters chosen =
        Objects.requireNonNullElse(options.tfhe.parameters(), TfheParameters.UINT4);
    if (chosen.messageModulus() <= Sum.LARGEST) {
      throw new IllegalArgumentException(
          "a cggi function needs messages of four bits, as UINT4 has, but got " + chosen);
    }
    if (chosen.securityBits() < TfheParameters.UINT4.securityBits() && !options.insecure) {
      throw new IllegalArgumentException(
          chosen + " is below 128-bit security; take UINT4, or for a test call allowInsecure");
    }
    return chosen;
  }

  private TfhePorts ports(String what, List<ValueType> types, @Nullable List<ValueType> named) {
    if (named != null && named.size() != types.size()) {
      throw program.refusal(
          entry,
          "the source types have %d %ss, but @%s has %d"
              .formatted(named.size(), what, Messages.brief(Functions.name(entry)), types.size()));
    }
    var ports = new ArrayList<@Nullable TfhePort>();
    long digits = 0;
    for (int i = 0; i < types.size(); i++) {
      try {
        TfhePort port = port(types.get(i), named == null ? null : named.get(i));
        ports.add(port);
        digits += port == null ? 0 : port.digitCount();
      } catch (IllegalArgumentException e) {
        throw program.refusal(entry, what + " " + i + ": " + e.getMessage());
      }
    }
    if (digits > Netlist.MAX_WIRES) {
      throw program.refusal(
          entry,
          "the %ss take %d ciphertexts, past the limit of %d; split the function"
              .formatted(what, digits, Netlist.MAX_WIRES));
    }
    return new TfhePorts(ports);
  }

  private @Nullable TfhePort port(ValueType type, @Nullable ValueType named) {
    if (type.isEncrypted()) {
      return new TfhePort(type, reading.words(), named);
    }
    if (named != null && !TfhePort.contents(named).equals(TfhePort.contents(type))) {
      throw new IllegalArgumentException("the source type is %s, but the program has a clear %s"
          .formatted(Messages.brief(named), Messages.brief(type)));
    }
    return null;
  }
}
