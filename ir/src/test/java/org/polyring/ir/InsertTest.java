package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Inserts work in place where they can, and no program can tell. */
class InsertTest {
  private static final String START = """
      !t = tensor<2xi128>
      polyring.data @Box { Box(!t) }
      !box = !polyring.data<@Box>
      func.func @bump(%t: !t, %i: index) -> !t {
        %c1 = arith.constant 1 : index
        %one = arith.constant 1 : i128
        %next = arith.addi %i, %c1 : index
        %old = tensor.extract %t[%i] : !t
        %new = arith.addi %old, %one : i128
        %u = tensor.insert %new into %t[%i] : !t
        %last = arith.cmpi eq, %i, %c1 : index
        %r = scf.if %last -> !t { scf.yield %u : !t } else {
          %v = func.call @bump(%u, %next) : (!t, index) -> !t
          scf.yield %v : !t
        }
        return %r : !t
      }
      func.func @main(%given: !t, %n0: index, %n1: index, %n2: index, %b0: i1, %b1: i1) -> (!t, !t) {
        %c1 = arith.constant 1 : index
        %zeros = tensor.empty() : !t
        %five = arith.constant 5 : i128
        %constant = tensor.insert %five into %zeros[%c1] : !t
      """;

  /** The values of the tensors, which never change. */
  private record State(Map<String, List<Long>> values) {
    List<Long> get(String name) {
      return values.get(name);
    }
  }

  /** A region's effect, and the two tensors that it yields. */
  private record Body(List<Consumer<State>> steps, String first, String second) {
    void run(State state, String intoFirst, String intoSecond) {
      steps.forEach(step -> step.accept(state));
      state.values.putAll(Map.of(intoFirst, state.get(first), intoSecond, state.get(second)));
    }
  }

  private final Random random = new Random(1);
  private final StringBuilder text = new StringBuilder();
  private int names;

  /** A widening cast shares a register, here with a constant, a counter and a carried value. */
  @Test
  void castsInALoopSeeEachTurnsOwnValues() {
    String program = """
        !t = tensor<3xi64>
        func.func @main(%given: !t, %start: i32) -> (!t, !t, i64) {
          %c0 = arith.constant 0 : i32
          %c1 = arith.constant 1 : i32
          %c3 = arith.constant 3 : i32
          %three = arith.extsi %c3 : i32 to i64
          %r:3 = scf.for %i = %c0 to %c3 step %c1
              iter_args(%t = %given, %x = %start, %before = %three) -> (!t, i32, i64) : i32 {
            %at = arith.index_cast %i : i32 to index
            %wide = arith.extsi %x : i32 to i64
            %next = arith.muli %x, %c3 : i32
            %sum = arith.addi %before, %three : i64
            %u = tensor.insert %sum into %t[%at] : !t
            scf.yield %u, %next, %wide : !t, i32, i64
          }
          return %given, %r#0, %r#2 : !t, !t, i64
        }""";
    assertEquals(
        "[[7,8,9],[6,1,-3],-18]", Plain.run(Program.parse(program).compile(), "[[7,8,9],-2]"));
  }

  @Test
  void randomProgramsSeeNoInsertInAnOlderTensor() {
    for (int program = 0; program < 1000; program++) {
      text.replace(0, text.length(), START);
      Body main = body(List.of("%given", "%constant"), 0, "return");
      var state = new State(new HashMap<>());
      state.values.putAll(Map.of("%given", List.of(1L, 2L), "%constant", List.of(0L, 5L)));
      main.run(state, "first", "second");
      CompiledFunction function = Program.parse(text.toString()).compile();
      for (int call = 0; call < 2; call++) {
        assertEquals(
            List.of(state.get("first"), state.get("second")).toString().replace(" ", ""),
            Plain.run(function, "[[1,2],0,1,2,0,1]"),
            text::toString);
      }
    }
  }

  private Body body(List<String> outer, int depth, String terminator) {
    var visible = new ArrayList<>(outer);
    var steps = new ArrayList<Consumer<State>>();
    for (int i = random.nextInt(4) + (depth == 0 ? 4 : 0); i > 0; i--) {
      steps.add(depth < 3 && random.nextInt(3) == 0 ? control(visible, depth) : simple(visible));
    }
    var body = new Body(steps, pick(visible), pick(visible));
    text.append("%s %s, %s : !t, !t }\n".formatted(terminator, body.first, body.second));
    return body;
  }

  private Consumer<State> control(List<String> visible, int depth) {
    String first = name(), second = name();
    text.append(first + ", " + second + " = ");
    Consumer<State> step;
    if (random.nextBoolean()) {
      int condition = random.nextInt(2);
      text.append("scf.if %b" + condition + " -> (!t, !t) {\n");
      Body then = body(visible, depth + 1, "scf.yield");
      text.append("else {\n");
      Body otherwise = body(visible, depth + 1, "scf.yield");
      step = state -> (condition == 1 ? then : otherwise).run(state, first, second);
    } else {
      int trips = random.nextInt(3);
      String x = name(), y = name();
      var start = new Body(List.of(), pick(visible), pick(visible));
      text.append("scf.for %s = %%n0 to %%n%s step %%c1 iter_args(%s = %s, %s = %s) -> (!t, !t) {\n"
          .formatted(name(), trips, x, start.first, y, start.second));
      var inside = new ArrayList<>(visible);
      inside.addAll(List.of(x, y));
      Body loop = body(inside, depth + 1, "scf.yield");
      step = state -> {
        start.run(state, x, y);
        for (int trip = 0; trip < trips; trip++) {
          loop.run(state, x, y);
        }
        new Body(List.of(), x, y).run(state, first, second);
      };
    }
    visible.addAll(List.of(first, second));
    return step;
  }

  private Consumer<State> simple(List<String> visible) {
    String a = pick(visible), b = pick(visible), result = name();
    visible.add(result);
    Function<State, List<Long>> value;
    String op;
    switch (random.nextInt(7)) {
      case 0 -> {
        op = "R = func.call @bump(A, %n0) : (!t, index) -> !t";
        value = state -> state.get(a).stream().map(x -> x + 1).toList();
      }
      case 1 -> {
        op = "R = arith.select %b1, A, B : !t";
        value = state -> state.get(a);
      }
      case 2 -> {
        op = """
            Rb = polyring.construct Box(A) : !box
            R = polyring.match Rb : !box -> !t case Box(Rf: !t) { polyring.yield Rf : !t }""";
        value = state -> state.get(a);
      }
      case 3 -> {
        op = "R = tensor.insert_slice A into B[1] [2] [-1] : !t into !t";
        value = state -> List.of(state.get(a).get(1), state.get(a).get(0));
      }
      default -> {
        op = """
            Rx = tensor.extract B[%n1] : !t
            Ry = tensor.extract A[%n1] : !t
            Rz = arith.addi Rx, Ry : i128
            R = tensor.insert Rz into A[%n1] : !t""";
        value = state ->
            List.of(state.get(a).get(0), state.get(a).get(1) + state.get(b).get(1));
      }
    }
    text.append(op.replace("R", result).replace("A", a).replaceAll("B\\b", b) + "\n");
    return state -> state.values.put(result, value.apply(state));
  }

  /** Prefers recent tensors, so that many uses are last ones. */
  private String pick(List<String> visible) {
    return visible.get(visible.size() - 1 - random.nextInt(random.nextInt(visible.size()) + 1));
  }

  private String name() {
    return "%v" + names++;
  }

  /** With a copy for each insert, this would move four terabytes. */
  @Test
  void nestedLoopsFillALargeTensor() {
    Tensor filled = (Tensor) Program.parse("""
        !t = tensor<1024x1024xindex>
        func.func @main(%n: index) -> !t {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %zeros = tensor.empty() : !t
          %all = scf.for %i = %c0 to %n step %c1 iter_args(%rows = %zeros) -> !t {
            %row = scf.for %j = %c0 to %n step %c1 iter_args(%t = %rows) -> !t {
              %below = arith.cmpi ult, %j, %i : index
              %u = scf.if %below -> !t {
                %v = tensor.insert %j into %t[%i, %j] : !t
                scf.yield %v : !t
              } else { scf.yield %t : !t }
              scf.yield %u : !t
            }
            scf.yield %row : !t
          }
          return %all : !t
        }""").compile().call(1024).get(0);
    assertEquals(BigInteger.valueOf(700), filled.get(1023, 700));
    assertEquals(BigInteger.ZERO, filled.get(699, 700));
  }
}
