package org.polyring.bench;

import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.ir.CompiledFunction;
import org.polyring.ir.Program;
import org.polyring.ir.Tensor;
import org.polyring.ir.TensorType;

/** A cleartext loop that packs a 512 x 1024 matrix by diagonals. The time is that of one insert. */
public class PackingBenchmark extends BenchmarkBase {
  private static final int INSERTS = 512 * 1024;
  private static final String PROGRAM = """
      !matrix = tensor<512x1024xf32>
      func.func @pack(%m: !matrix) -> !matrix {
        %c0 = arith.constant 0 : i32
        %c1 = arith.constant 1 : i32
        %rows = arith.constant 512 : i32
        %slots = arith.constant 1024 : i32
        %empty = arith.constant dense<0.0> : !matrix
        %all = scf.for %k = %c0 to %rows step %c1 iter_args(%outer = %empty) -> !matrix : i32 {
          %one = scf.for %i = %c0 to %slots step %c1 iter_args(%inner = %outer) -> !matrix : i32 {
            %row = arith.remsi %i, %rows : i32
            %sum = arith.addi %i, %k : i32
            %column = arith.remsi %sum, %slots : i32
            %inside = arith.cmpi slt, %column, %slots : i32
            %next = scf.if %inside -> !matrix {
              %r = arith.index_cast %row : i32 to index
              %c = arith.index_cast %column : i32 to index
              %x = tensor.extract %m[%r, %c] : !matrix
              %diagonal = arith.index_cast %k : i32 to index
              %slot = arith.index_cast %i : i32 to index
              %inserted = tensor.insert %x into %inner[%diagonal, %slot] : !matrix
              scf.yield %inserted : !matrix
            } else {
              scf.yield %inner : !matrix
            }
            scf.yield %next : !matrix
          }
          scf.yield %one : !matrix
        }
        return %all : !matrix
      }""";

  private CompiledFunction function;
  private Tensor matrix;

  @Setup
  public void prepare() {
    function = Program.parse(PROGRAM).compile();
    matrix = Tensor.of(
        (TensorType) function.parameterTypes().get(0),
        IntStream.range(0, INSERTS).boxed().toList());
    if (!((Tensor) pack().get(0)).get(3, 1022).equals(matrix.get(510, 1))) {
      throw new IllegalStateException("the packing is wrong");
    }
  }

  @Benchmark
  @OperationsPerInvocation(INSERTS)
  public List<Object> pack() {
    return function.call(matrix);
  }
}
