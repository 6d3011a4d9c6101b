polyring.data @Option<T> { None, Some(T) }
polyring.data @List<T> { Nil, Cons(T, !polyring.data<@List<T>>) }
polyring.data @Row<T> { Row(tensor<2xT>) }
// The same definition again, under another name for its variable.
polyring.data @Option<U> { None, Some(U) }
!list = !polyring.data<@List<i32>>
!option = !polyring.data<@Option<i32>>

// @sum [{Cons:[3,{Cons:[4,{Nil:[]}]}]}] gives [7]
// @sum [{Some:[3]}] fails @List has no constructor Some
// @sum [{Cons:[3]}] fails expected a list of 2
// @sum [[3]] fails expected a List
func.func @sum(%l: !list) -> i32 {
  %r = polyring.match %l : !list -> i32
  case Cons(%head: i32, %tail: !list) {
    %rest = func.call @sum(%tail) : (!list) -> i32
    %total = arith.addi %head, %rest : i32
    polyring.yield %total : i32
  }
  case Nil {
    %zero = arith.constant 0 : i32
    polyring.yield %zero : i32
  }
  return %r : i32
}

// @count_down [2] gives [{Cons:[1,{Cons:[0,{Nil:[]}]}]}]
// @count_down [1000] fails past the limit of 200 levels
func.func @count_down(%n: i32) -> !list {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %nil = polyring.construct Nil : !list
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%tail = %nil) -> !list : i32 {
    %l = polyring.construct Cons(%i, %tail) : !list
    scf.yield %l : !list
  }
  return %r : !list
}

// @unwrap [5] gives [{Row:[[5,5]]}]
func.func @unwrap(%x: !pphlo.sec<i32>) -> !polyring.data<@Row<!pphlo.sec<i32>>> {
  %some = "polyring.construct"(%x) {constructor = "Some"} : (i32) -> !option
  %pair = "polyring.match"(%some) ({
    %zeros = tensor.empty() : tensor<2xi32>
    polyring.yield %zeros : tensor<2xi32>
  }, {
  ^some(%v: i32):
    %both = tensor.splat %v : tensor<2xi32>
    polyring.yield %both : tensor<2xi32>
  }) {cases = ["None", "Some"]} : (!option) -> tensor<2xi32>
  %row = polyring.construct Row(%pair) : !polyring.data<@Row<i32>>
  return %row : !polyring.data<@Row<i32>>
}

// Wiping must reach neither the results nor the constants, which the second call needs again.
// @release [[1,2],1] gives [[[3,6,0,0],[3,0,0,0]],[1,2,0,0]]
!p = !polynomial.polynomial<ring=<coefficientType=i32, coefficientModulus=17, polynomialModulus=<1 + x**4>>>
func.func @release(%s: !pphlo.sec<!p>, %c: !pphlo.pub<i1>) -> (tensor<2x!pphlo.pub<!p>>, !p) {
  %three = polynomial.constant int<3> : !p
  %product = polynomial.mul %s, %three : !p
  %both = tensor.from_elements %product, %three : tensor<2x!p>
  %open = polyring.declassify %both : tensor<2x!p>
  %chosen = arith.select %c, %s, %three : !p
  return %open, %chosen : tensor<2x!p>, !p
}
