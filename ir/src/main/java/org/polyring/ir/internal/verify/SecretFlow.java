package org.polyring.ir.internal.verify;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Faults;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.PolynomialType;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;

/**
 * Follows every secret from its declaration, and reports where it would show.
 *
 * <p>A function is explored once for its own secrets, and once for each unmarked parameter that
 * some caller passes a secret to. A result goes back only to the callers that did so. One helper
 * can thus serve secret and public values, and recursion needs no special care.
 */
public final class SecretFlow {
  private record Use(Op op, int operand) {}

  /** A secret at a call or a return, and the exploration that brought it there. */
  private record Arrival(Exploration from, Trace trace, Op op, int position) {}

  /** The values of one function that are secret for one reason. */
  private static final class Exploration {
    final Set<Value> reached = new HashSet<>();
    final List<Arrival> callers = new ArrayList<>();
    final List<Arrival> returns = new ArrayList<>();
    final boolean inEveryCall;

    Exploration(boolean inEveryCall) {
      this.inEveryCall = inEveryCall;
    }
  }

  private record Task(Exploration exploration, Trace trace) {}

  private final Rules rules;
  private final Faults faults;
  private final Map<Value, List<Use>> uses = new HashMap<>();
  private final Map<Op, List<Op>> calls = new HashMap<>();
  private final Map<Value, Exploration> byParameter = new HashMap<>();
  private final Exploration declared = new Exploration(true);
  private final Queue<Task> tasks = new ArrayDeque<>();
  private final Set<Value> secrets = new HashSet<>();
  private final Set<Integer> reported = new HashSet<>();

  private SecretFlow(Rules rules, Faults faults) {
    this.rules = rules;
    this.faults = faults;
  }

  /** Checks the functions of a verified program, and returns what is secret in any call. */
  public static Set<Value> check(List<Op> functions, Rules rules, Faults faults) {
    var flow = new SecretFlow(rules, faults);
    if (functions.stream().map(Functions::signature).anyMatch(SecretFlow::hasSecret)) {
      functions.forEach(flow::index);
      functions.forEach(flow::seed);
      while (!flow.tasks.isEmpty() && !faults.isFull()) {
        flow.follow(flow.tasks.remove());
      }
    }
    return flow.secrets;
  }

  private static boolean hasSecret(Signature signature) {
    return Stream.concat(signature.parameters().stream(), signature.results().stream())
        .anyMatch(type -> type.visibility() == Visibility.SECRET);
  }

  private void index(Op op) {
    for (int i = 0; i < op.operands().size(); i++) {
      uses.computeIfAbsent(op.operands().get(i), value -> new ArrayList<>()).add(new Use(op, i));
    }
    if (op.is(Functions.CALL)) {
      calls.computeIfAbsent(Functions.callee(op), callee -> new ArrayList<>()).add(op);
    }
    op.regions().forEach(region -> region.ops().forEach(this::index));
  }

  private void seed(Op function) {
    Signature signature = Functions.signature(function);
    List<Value> parameters = function.region(0).arguments();
    for (int i = 0; i < parameters.size(); i++) {
      if (signature.parameters().get(i).visibility() == Visibility.SECRET) {
        reach(declared, parameters.get(i), null);
      }
    }
    for (int i = 0; i < signature.results().size(); i++) {
      if (signature.results().get(i).visibility() == Visibility.SECRET) {
        returnToAll(function, i, null);
      }
    }
  }

  private void returnToAll(Op function, int result, @Nullable Trace cause) {
    for (Op call : calls.getOrDefault(function, List.of())) {
      reach(declared, call.results().get(result), cause);
    }
  }

  private void reach(Exploration exploration, Value value, @Nullable Trace cause) {
    if (!value.type().isEncrypted() && exploration.reached.add(value)) {
      secrets.add(value);
      tasks.add(new Task(exploration, new Trace(value, cause)));
    }
  }

  private void follow(Task task) {
    Trace trace = task.trace();
    Value value = trace.value;
    if (isVariableTime(value.type())) {
      report(
          value.offset(),
          trace,
          "is in a ring on the BigInteger path, whose time depends on the values;"
              + " use an RNS of word-size moduli");
      return;
    }
    for (Use use : uses.getOrDefault(value, List.of())) {
      Op op = use.op();
      var arrival = new Arrival(task.exploration(), trace, op, use.operand());
      String role = rules.exposure(op, use.operand());
      if (role != null) {
        report(op.offset(), trace, "is used as " + role);
      } else if (op.is(Functions.CALL)) {
        enter(arrival);
      } else if (op.is(Functions.RETURN)) {
        leave(arrival);
      } else {
        rules.dependents(op, use.operand()).forEach(next -> reach(arrival.from(), next, trace));
      }
    }
  }

  private void enter(Arrival call) {
    Op callee = Functions.callee(call.op());
    String name = "@" + callee.string("sym_name");
    Declared parameter = Functions.signature(callee).parameters().get(call.position());
    if (parameter.visibility() == Visibility.PUBLIC) {
      leak(call, "is passed to a public parameter of " + name);
    } else if (!Functions.hasBody(callee)) {
      if (parameter.visibility() == Visibility.UNSET) {
        leak(call, "is passed to " + name + ", which has no body and may print it");
      } else {
        List<Declared> results = Functions.signature(callee).results();
        for (int i = 0; i < results.size(); i++) {
          if (results.get(i).visibility() == Visibility.UNSET) {
            reach(call.from(), call.op().results().get(i), call.trace());
          }
        }
      }
    } else if (parameter.visibility() == Visibility.UNSET) {
      Value argument = callee.region(0).arguments().get(call.position());
      Exploration inner = byParameter.computeIfAbsent(argument, value -> new Exploration(false));
      inner.callers.add(call);
      inner.returns.forEach(exit -> resume(call, exit));
      reach(inner, argument, call.trace());
    }
  }

  private void leave(Arrival exit) {
    Op function = exit.op().parent();
    if (Functions.signature(function).results().get(exit.position()).visibility()
        == Visibility.PUBLIC) {
      leak(exit, "is returned as a public result");
    } else if (exit.from().inEveryCall) {
      returnToAll(function, exit.position(), exit.trace());
    } else {
      exit.from().returns.add(exit);
      exit.from().callers.forEach(call -> resume(call, exit));
    }
  }

  private void resume(Arrival call, Arrival exit) {
    reach(call.from(), call.op().results().get(exit.position()), call.trace());
  }

  private void leak(Arrival at, String how) {
    report(at.op().offset(), at.trace(), how + "; if it is safe to show, use polyring.declassify");
  }

  private void report(int offset, Trace trace, String how) {
    if (reported.add(offset)) {
      faults.add(offset, "a secret, " + trace.value.name() + ", " + how, trace.notes(faults));
    }
  }

  /** The engine keeps a modulus in words if it is below 2^63, or is 2^63 or 2^64. */
  private static boolean isVariableTime(ValueType type) {

    if (!(type instanceof PolynomialType polynomial)
        || polynomial.ring().coefficientType() instanceof CoefficientType.Real) {
      return type.parts().stream().anyMatch(SecretFlow::isVariableTime);
    }
    List<BigInteger> moduli = Types.moduli(polynomial.ring());
    return moduli.stream()
        .anyMatch(q -> q.bitLength() >= Long.SIZE
            && !(moduli.size() == 1 && q.bitCount() == 1 && q.bitLength() <= Long.SIZE + 1));
  }
}
