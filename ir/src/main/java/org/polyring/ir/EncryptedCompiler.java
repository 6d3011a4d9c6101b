package org.polyring.ir;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.client.SchemeChoice;
import org.polyring.ir.internal.client.Usage;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.scheme.Backend;
import org.polyring.ir.internal.scheme.IntegerBackend;
import org.polyring.ir.internal.scheme.Key;
import org.polyring.ir.internal.scheme.KeyPlan;
import org.polyring.ir.internal.scheme.Session;
import org.polyring.schemes.KeyRequest;

/** Compiles an entry with its client functions, and works out the keys that it needs. */
final class EncryptedCompiler {
  private static final int MARGIN_BITS = 2;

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

  RlweFunction compile(EncryptedFunction.Options options) {
    return compile(options, false);
  }

  /** Starts again with a tight failure probability if the noise would not fit under the default. */
  private RlweFunction compile(EncryptedFunction.Options options, boolean tight) {
    var functions = new ArrayList<>(List.of(entry));
    functions.addAll(encryptors.values());
    functions.addAll(decryptors.values());
    var plan = new KeyPlan(SchemeChoice.of(
        program.source(),
        entry,
        new Usage(functions),
        new SchemeChoice.Wishes(
            options.insecure, options.bootstrapRange, tight, options.executor)));
    CompiledFunction function = program.compile(entry, plan);
    var parameters = new ArrayList<Port>();
    int position = 0;
    for (ValueType type : function.signature().parameterTypes()) {
      // A key that a debugging pass has put in front does not count.
      parameters.add(
          port(type, type instanceof KeyType ? null : encryptors.get(position++), true, plan));
    }
    if (!tight
        && plan.backend() instanceof IntegerBackend<?> integers
        && !noiseFits(function, parameters, integers)) {
      return compile(options, true);
    }
    var results = new ArrayList<Port>();
    for (ValueType type : function.signature().resultTypes()) {
      results.add(port(type, decryptors.get(results.size()), false, plan));
    }
    KeyRequest keys =
        plan.finish(() -> keysInTheClear(function, parameters, plan.backend().inTheClear()));
    return new RlweFunction(new Setup(function), plan.backend(), keys, parameters, results);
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
    return runsOnZeros(function, parameters, new Session(dry))
        ? Optional.of(dry.keysUsed())
        : Optional.empty();
  }

  /** Plain arguments change the noise, so a function that takes some must leave a margin. */
  private static boolean noiseFits(
      CompiledFunction function, List<Port> parameters, IntegerBackend<?> backend) {
    boolean open = parameters.stream().anyMatch(Port::isCleartext);
    var budgets = new DoubleSummaryStatistics();
    var session = new Session(
        open ? backend.withUnknownFactors() : backend.inTheClear(),
        (op, nanos, bitsLeft) -> budgets.accept(bitsLeft));
    return runsOnZeros(function, parameters, session) && (!open || budgets.getMin() >= MARGIN_BITS);
  }

  private static boolean runsOnZeros(
      CompiledFunction function, List<Port> parameters, Session session) {
    var key = new Key.Dry();
    try {
      return function
          .withOutput(text -> {})
          .run(
              session,
              (parameter, importer) -> parameter.type() instanceof KeyType
                  ? key
                  : parameters.get(parameter.index()).filled(0, key, session.machine()),
              (exporter, results) -> true);
    } catch (IllegalArgumentException e) {
      return false;
    }
  }
}
