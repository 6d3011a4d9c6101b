package org.polyring.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.client.SchemeChoice;
import org.polyring.ir.internal.client.Usage;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.KeyRequest;

/** Compiles an entry with its client functions, and works out the keys that it needs. */
final class EncryptedCompiler {
  private final Program program;
  private final Op entry;
  private final Map<Integer, Op> encryptors;
  private final Map<Integer, Op> decryptors;

  EncryptedCompiler(Program program, Op entry) {
    this.program = program;
    this.entry = entry;
    this.encryptors = Roles.encryptors(entry);
    this.decryptors = Roles.decryptors(entry);
  }

  EncryptedFunction compile(EncryptedFunction.Options options) {
    var functions = new ArrayList<>(List.of(entry));
    functions.addAll(encryptors.values());
    functions.addAll(decryptors.values());
    var plan = new KeyPlan(SchemeChoice.of(
        program.source(), entry, new Usage(functions), options.insecure, options.bootstrapRange));
    CompiledFunction function = program.compile(entry, plan);
    var parameters = new ArrayList<Port>();
    int position = 0;
    for (ValueType type : function.signature().parameterTypes()) {
      // A key that a debugging pass has put in front does not count.
      parameters.add(
          port(type, type instanceof KeyType ? null : encryptors.get(position++), true, plan));
    }
    var results = new ArrayList<Port>();
    for (ValueType type : function.signature().resultTypes()) {
      results.add(port(type, decryptors.get(results.size()), false, plan));
    }
    KeyRequest keys =
        plan.finish(() -> keysInTheClear(function, parameters, plan.backend().inTheClear()));
    return new EncryptedFunction(
        function, plan.backend(), keys, List.copyOf(parameters), List.copyOf(results), null);
  }

  private Port port(ValueType type, @Nullable Op helper, boolean encrypts, KeyPlan plan) {
    if (helper == null) {
      return new Port(type, entry, plan.backend(), null);
    }
    Signature signature = Functions.signature(helper);
    List<ValueType> taken = signature.parameterTypes().stream()
        .filter(each -> !(each instanceof KeyType))
        .toList();
    if (taken.size() != 1
        || signature.results().size() != 1
        || !type.equals((encrypts ? signature.resultTypes() : taken).get(0))) {
      throw program
          .source()
          .error(
              helper.offset(),
              "a client function takes one value and a key, and gives one value; this one must %s %s"
                  .formatted(encrypts ? "give" : "take", Messages.brief(type)));
    }
    return new Port(type, entry, plan.backend(), program.compile(helper, plan));
  }

  /** Takes a dry run on zeros, which the amounts of rotation that it looks for do not depend on. */
  private static Optional<KeyRequest> keysInTheClear(
      CompiledFunction function, List<Port> parameters, Backend<?, ?> dry) {
    try {
      return function
          .withOutput(text -> {})
          .run(
              new Session(dry, (op, nanos, bitsLeft) -> {}),
              (parameter, importer) -> blank(parameters.get(parameter.index()), dry),
              (exporter, results) -> Optional.of(dry.keysUsed()));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static Object blank(Port port, Backend<?, ?> dry) {
    if (port.type instanceof KeyType) {
      return new Key.Dry();
    }
    if (port.hasSlots()) {
      return port.zero(new Key.Dry(), dry);
    }
    if (!Types.isNumeric(port.type)) {
      throw new IllegalArgumentException("no blank value of this type");
    }
    return Cells.zeros(port.type);
  }
}
