// @wrapping [200,100] gives [44,100,32,64,-20,-84]
func.func @wrapping(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8) {
  %0 = arith.addi %a, %b overflow<nsw> : i8
  %1 = arith.subi %a, %b : i8
  %2 = arith.muli %a, %b : i8
  %3 = arith.andi %a, %b : i8
  %4 = arith.ori %a, %b : i8
  %5 = arith.xori %a, %b : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i8, i8
}

// @wide [18446744073709551617] gives [36893488147419103233]
// @wide [340282366920938463463374607431768211456] fails argument 0: the integer does not fit in i128
// @wide [1.5] fails expected an integer
// @wide [] fails takes 1 arguments, but got 0
func.func @wide(%a: i128) -> i128 {
  %0 = arith.muli %a, %a : i128
  return %0 : i128
}

// @divide [-7,2] gives [-3,124,-1,1,-4,-3,125]
// @divide [7,-2] gives [-3,0,1,7,-4,-3,1]
// @divide [7,0] fails divides by zero
func.func @divide(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %0 = arith.divsi %a, %b : i8
  %1 = arith.divui %a, %b : i8
  %2 = arith.remsi %a, %b : i8
  %3 = arith.remui %a, %b : i8
  %4 = arith.floordivsi %a, %b : i8
  %5 = arith.ceildivsi %a, %b : i8
  %6 = arith.ceildivui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// @bits [-8,2] gives [-32,-2,62,-8,2,2,-8]
// @bits [-8,100] gives [0,-1,0,-8,100,100,-8]
func.func @bits(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %0 = arith.shli %a, %b : i8
  %1 = arith.shrsi %a, %b : i8
  %2 = arith.shrui %a, %b : i8
  %3 = arith.minsi %a, %b : i8
  %4 = arith.minui %a, %b : i8
  %5 = arith.maxsi %a, %b : i8
  %6 = arith.maxui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// @extended [-1,2] gives [1,1,-2,-1,-2,1]
func.func @extended(%a: i8, %b: i8) -> (i8, i1, i8, i8, i8, i8) {
  %sum, %carry = arith.addui_extended %a, %b : i8, i1
  %s:2 = arith.mulsi_extended %a, %b : i8
  %u:2 = arith.mului_extended %a, %b : i8
  return %sum, %carry, %s#0, %s#1, %u#0, %u#1 : i8, i1, i8, i8, i8, i8
}

// @compare [[-1,2,3],[1,2,0]] gives [[1,0,0],[1,1,1],[0,1,0],[-1,2,0]]
func.func @compare(%a: tensor<3xi8>, %b: tensor<3xi8>) -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi8>) {
  %less = arith.cmpi slt, %a, %b : tensor<3xi8>
  %above = arith.cmpi uge, %a, %b : tensor<3xi8>
  %same = "arith.cmpi"(%a, %b) <{predicate = 0 : i64}> : (tensor<3xi8>, tensor<3xi8>) -> tensor<3xi1>
  %min = arith.select %less, %a, %b : tensor<3xi1>, tensor<3xi8>
  return %less, %above, %same, %min : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi8>
}

// @select_wide [1,5,6] gives [5]
// @select_wide [0,5,6] gives [6]
func.func @select_wide(%c: i1, %a: i99, %b: i99) -> i99 {
  %0 = arith.select %c, %a, %b : i99
  return %0 : i99
}

// @casts [-3] gives [-3,253,5,-3,253,-3.0,253.0]
func.func @casts(%a: i8) -> (i70, i16, ui3, index, index, f32, f64) {
  %0 = arith.extsi %a : i8 to i70
  %1 = arith.extui %a : i8 to i16
  %t = arith.constant dense<5> : tensor<ui3>
  %2 = tensor.extract %t[] : tensor<ui3>
  %3 = arith.index_cast %a : i8 to index
  %4 = arith.index_castui %a : i8 to index
  %5 = arith.sitofp %a : i8 to f32
  %6 = arith.uitofp %a : i8 to f64
  return %0, %1, %2, %3, %4, %5, %6 : i70, i16, ui3, index, index, f32, f64
}

// @floats [2.5] gives [-1.25,-1,2048.0,Infinity,1.0,-1]
func.func @floats(%a: f32) -> (f64, i8, f16, f16, f16, i4) {
  %two = arith.constant 2.0 : f32
  %0 = arith.addf %a, %two fastmath<fast> : f32
  %1 = arith.subf %0, %two : f32
  %2 = arith.mulf %1, %two : f32
  %3 = arith.divf %a, %two : f32
  %4 = arith.negf %3 : f32
  %5 = arith.extf %4 : f32 to f64
  %6 = arith.fptosi %4 : f32 to i8
  %tie = arith.constant 2049.0 : f32
  %7 = arith.truncf %tie : f32 to f16
  %huge = arith.constant 65520.0 : f16
  %one = arith.constant 0x3C00 : f16
  %8 = arith.trunci %6 : i8 to i4
  return %5, %6, %7, %huge, %one, %8 : f64, i8, f16, f16, f16, i4
}

// @constants [] gives [[1,-2],[[1,0],[0,1]],[],[[1.0,-2.0]],[[0,0]],[7,7]]
func.func @constants() -> (tensor<2xi16>, tensor<2x2xi1>, tensor<0x4xi8>, tensor<1xcomplex<f32>>, tensor<x1, x2, i8>, tensor<2xindex>) {
  %0 = arith.constant dense<"0x0100FEFF"> : tensor<2xi16>
  %1 = arith.constant dense<[[true, false], [false, true]]> : tensor<2x2xi1>
  %2 = arith.constant dense<> : tensor<0x4xi8>
  %3 = arith.constant dense<(1.0, -2.0)> : tensor<1xcomplex<f32>>
  %4 = tensor.empty() : tensor<1x2xi8>
  %c7 = arith.constant 7 : index
  %5 = tensor.splat %c7 : tensor<2xindex>
  return %0, %1, %2, %3, %4, %5 : tensor<2xi16>, tensor<2x2xi1>, tensor<0x4xi8>, tensor<1xcomplex<f32>>, tensor<1x2xi8>, tensor<2xindex>
}

// @elements [[[1,2,3],[4,5,6]],1] gives [5,[[1,2,3],[4,5,6]],[[1,5,3],[4,5,6]],[[1,2,3,5],[4,5,6,5]]]
// @elements [[[1,2,3],[4,5,6]],2] fails outside [0, 2) on axis 0
// @elements [[[1,2,3],[4,5]],1] fails argument 0: element 1: expected a list of 3
func.func @elements(%t: tensor<2x3xi32>, %i: index) -> (i32, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%i, %i] : tensor<2x3xi32>
  %u = tensor.insert %x into %t[%c0, %i] : tensor<2x3xi32>
  %column = tensor.from_elements %x, %x : tensor<2x1xi32>
  %joined = tensor.concat dim(1) %t, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x4xi32>
  return %x, %t, %u, %joined : i32, tensor<2x3xi32>, tensor<2x3xi32>, tensor<2x4xi32>
}

// @slices [[[1,2,3],[4,5,6]],1] gives [[4,6],[[1,6,3],[4,4,6]]]
// @slices [[[1,2,3],[4,5,6]],-1] fails reaches outside [0, 2) on axis 0
func.func @slices(%t: tensor<2x3xi32>, %i: index) -> (tensor<2xi32>, tensor<2x3xi32>) {
  %row = tensor.extract_slice %t[%i, 0] [1, 2] [1, 2] : tensor<2x3xi32> to tensor<2xi32>
  %u = tensor.insert_slice %row into %t[1, %i] [2, 1] [-1, 1] : tensor<2xi32> into tensor<2x3xi32>
  return %row, %u : tensor<2xi32>, tensor<2x3xi32>
}

// @memory [3] gives [0,3]
func.func @memory(%x: i32) -> (i32, i32) {
  %m = memref.alloca() : memref<i32>
  %before = memref.load %m[] : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %after = memref.load %m[] : memref<i32>
  return %before, %after : i32, i32
}

// @fibonacci [10,1] gives [55]
// @fibonacci [10,4] gives [2]
// @fibonacci [-5,1] gives [0]
// @fibonacci [10,0] fails must be positive
func.func @fibonacci(%n: i32, %step: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %n step %step iter_args(%a = %c0, %b = %c1) -> (i32, i32) : i32 {
    %sum = arith.addi %a, %b : i32
    scf.yield %b, %sum : i32, i32
  }
  return %r#0 : i32
}

// @factorial [20] gives [2432902008176640000]
// @factorial [200] gives [0]
// @factorial [201] fails past the limit of 200 levels
func.func @factorial(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %done = arith.cmpi eq, %n, %c0 : i64
  %r = scf.if %done -> i64 {
    scf.yield %c1 : i64
  } else {
    %m = arith.subi %n, %c1 : i64
    %rest = func.call @factorial(%m) : (i64) -> i64
    %product = arith.muli %n, %rest : i64
    scf.yield %product : i64
  }
  return %r : i64
}

// A fault in a branch that is not taken is no fault, even if its operands are constants.
// @guarded [0] gives [1]
// @guarded [1] fails divides by zero
func.func @guarded(%c: i1) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  scf.if %c {
  }
  %r = scf.if %c -> i32 {
    %q = arith.divsi %c1, %c0 : i32
    scf.yield %q : i32
  } else {
    scf.yield %c1 : i32
  }
  return %r : i32
}

// @external [] fails it has no body
// @missing [] fails no function is named @missing
func.func private @elsewhere()
func.func @external() {
  call @elsewhere() : () -> ()
  return
}

// @generic [4] gives [8]
#place = loc("a.py":1:2)
"builtin.module"() <{sym_name = "inner"}> ({
  "func.func"() <{function_type = (i32) -> i32, sym_name = "generic", arg_attrs = [{a.b}]}> ({
  ^bb0(%x: i32 loc(#later)):
    %0 = "arith.addi"(%x, %x) <{overflowFlags = #arith.overflow<none>}> {
      a = [1, 2.0, "s", @x::@y, unit, {b}], "b c" = #other.thing<{x = [1 -> 2]}> : !other.type,
      map = affine_map<(d0) -> (d0)>, set = affine_set<(d0) : (d0 >= 0)>, v = array<f32: 1.0>
    } : (i32, i32) -> i32 loc(fused[#place, unknown])
    "func.return"(%0) : (i32) -> ()
  }) : () -> ()
}) {note} : () -> ()
#later = loc(unknown)

// @newer_flags [6] gives [6,3]
func.func @newer_flags(%x: i32) -> (index, i32) {
  %c2 = arith.constant 2 : i32
  %0 = arith.index_cast %x exact : i32 to index
  %1 = arith.index_castui %0 exact nneg : index to i32
  %2 = arith.divsi %1, %c2 exact : i32
  return %0, %2 : index, i32
}
