package org.polyring.ir;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.client.Margin;
import org.polyring.ir.internal.client.Roles;
import org.polyring.ir.internal.client.SchemeChoice;
import org.polyring.ir.internal.client.Usage;
import org.polyring.ir.internal.dialect.lwe.LweTypes.KeyType;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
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

  /** The entry under one choice of parameters. */
  private record Attempt(KeyPlan plan, CompiledFunction function, List<Port> parameters) {
    /** Plain arguments change the noise, so a function that takes some must leave a margin. */
    boolean noiseFits() {
      if (!(plan.backend() instanceof IntegerBackend<?> backend)) {
        return true;
      }
      boolean open = parameters.stream().anyMatch(Port::isCleartext);
      var budgets = new DoubleSummaryStatistics();
      var session = new Session(
          open ? backend.withUnknownFactors() : backend.inTheClear(),
          (op, nanos, bitsLeft) -> budgets.accept(bitsLeft));
      return runsOnZeros(function, parameters, session)
          && (!open || budgets.getMin() >= MARGIN_BITS);
    }

    /** Takes a dry run on zeros, which the amounts of rotation that it looks for do not depend on. */
    Optional<KeyRequest> keysInTheClear() {
      Backend<?, ?> dry = plan.backend().inTheClear();
      return runsOnZeros(function, parameters, new Session(dry))
          ? Optional.of(dry.keysUsed())
          : Optional.empty();
    }
  }

  RlweFunction compile(EncryptedFunction.Options options) {
    Attempt chosen = choose(options);
    var results = new ArrayList<Port>();
    for (ValueType type : chosen.function.signature().resultTypes()) {
      results.add(port(type, decryptors.get(results.size()), false, chosen.plan));
    }
    KeyRequest keys = chosen.plan.finish(chosen::keysInTheClear);
    return new RlweFunction(
        new Setup(chosen.function), chosen.plan.backend(), keys, chosen.parameters, results);
  }

  /**
   * Keeps the module's primes if the function can run on them at all. Those of HEIR's tightest noise
   * model fail too often, and are widened where the degree has room.
   */
  private Attempt choose(EncryptedFunction.Options options) {
    Attempt full = attempt(options, Margin.FULL, options.insecure);
    if (full.noiseFits()) {
      return full;
    }
    Attempt tight = attempt(options, Margin.TIGHT, options.insecure);
    if (SchemeParameters.owner(entry) == null || tight.keysInTheClear().isPresent()) {
      return tight;
    }
    boolean insecure = tight.plan.backend().parameters().securityBits() == 0;
    for (Margin margin : List.of(Margin.WIDE, Margin.WIDE_AND_TIGHT)) {
      try {
        Attempt wide = attempt(options, margin, insecure);
        if (wide.noiseFits()) {
          return wide;
        }
      } catch (IllegalArgumentException e) {
        // These primes are past what the degree allows.
      }
    }
    // A run then fails at the op that overdraws the budget.
    return tight;
  }

  private Attempt attempt(
      EncryptedFunction.Options options, Margin margin, boolean allowsInsecure) {
    var functions = new ArrayList<>(List.of(entry));
    functions.addAll(encryptors.values());
    functions.addAll(decryptors.values());
    var plan = new KeyPlan(SchemeChoice.of(
        program.source(),
        entry,
        new Usage(functions),
        new SchemeChoice.Wishes(allowsInsecure, options.bootstrapRange, margin, options.executor)));
    CompiledFunction function = program.compile(entry, plan);
    var parameters = new ArrayList<Port>();
    int position = 0;
    for (ValueType type : function.signature().parameterTypes()) {
      // A key that a debugging pass has put in front does not count.
      parameters.add(
          port(type, type instanceof KeyType ? null : encryptors.get(position++), true, plan));
    }
    return new Attempt(plan, function, parameters);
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
