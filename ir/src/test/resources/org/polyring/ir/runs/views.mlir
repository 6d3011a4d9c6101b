// @affine_access [[[1,2,3],[4,5,6]],1] gives [[[2,3,1],[5,6,4]],5]
// @affine_access [[[1,2,3],[4,5,6]],3] fails has an index outside [0, 3) on axis 1
func.func @affine_access(%a: memref<2x3xi8>, %n: index) -> (memref<2x3xi8>, i8) {
  %b = memref.alloc() : memref<2x3xi8>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 3 {
      %x = affine.load %a[%i, (%j + symbol(%n)) mod 3] : memref<2x3xi8>
      affine.store %x, %b[%i, %j] : memref<2x3xi8>
    }
  }
  %y = affine.load %a[1, symbol(%n)] : memref<2x3xi8>
  %cell = memref.alloca() : memref<i8>
  affine.store %y, %cell[] : memref<i8>
  %z = "affine.load"(%cell) <{map = affine_map<() -> ()>}> : (memref<i8>) -> i8
  return %b, %z : memref<2x3xi8>, i8
}

// @extremes [7] gives [4,7]
func.func @extremes(%n: index) -> (index, index) {
  %min = affine.min affine_map<(d0) -> (d0, 4)>(%n)
  %max = affine.max affine_map<(d0) -> (d0, 4)>(%n)
  return %min, %max : index, index
}

// @subview [[[1,2,3,4],[5,6,7,8]],1] gives [[[1,9,3,4],[5,6,1,9]],[6,9],[5,6,1,9]]
// @subview [[[1,2,3,4],[5,6,7,8]],2] fails reaches outside [0, 2) on axis 0
func.func @subview(%a: memref<2x4xi32>, %i: index) -> (memref<2x4xi32>, memref<2xi32, strided<[2], offset: ?>>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : i32
  %row = memref.subview %a[%i, 0] [1, 4] [1, 1] : memref<2x4xi32> to memref<4xi32, strided<[1], offset: ?>>
  %odd = memref.subview %row[1] [2] [2] : memref<4xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[2], offset: ?>>
  %column = memref.subview %a[0, 1] [2, 1] [1, 1] : memref<2x4xi32> to memref<2xi32, strided<[4], offset: 1>>
  memref.store %c9, %column[%c0] : memref<2xi32, strided<[4], offset: 1>>
  %head = memref.subview %a[0, 0] [1, 2] [1, 1] : memref<2x4xi32> to memref<2xi32>
  %tail = memref.subview %row[2] [2] [1] : memref<4xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[1], offset: ?>>
  memref.copy %head, %tail : memref<2xi32> to memref<2xi32, strided<[1], offset: ?>>
  %t = bufferization.to_tensor %row : memref<4xi32, strided<[1], offset: ?>> to tensor<4xi32>
  return %a, %odd, %t : memref<2x4xi32>, memref<2xi32, strided<[2], offset: ?>>, tensor<4xi32>
}

// @open_view [[1,2,3,4],3] gives [[2,3,4],4]
// @open_view [[1,2,3,4],2] fails has an index outside [0, 2) on axis 0
func.func @open_view(%a: memref<4xi32>, %n: index) -> (memref<?xi32, strided<[1], offset: 1>>, i32) {
  %v = memref.subview %a[1] [%n] [1] : memref<4xi32> to memref<?xi32, strided<[1], offset: 1>>
  %x = affine.load %v[2] : memref<?xi32, strided<[1], offset: 1>>
  return %v, %x : memref<?xi32, strided<[1], offset: 1>>, i32
}

// @turn_row [[[1,2,3,4],[5,6,7,8]],1,1] gives [[[6,7,8,5]]]
// @turn_row [[[1,2,3,4],[5,6,7,8]],0,0] gives [[[1,2,3,4]]]
// @turn_row [[[1,2,3,4],[5,6,7,8]],0,4] gives [[[1,2,3,4]]]
// @turn_row [[[1,2,3,4],[5,6,7,8]],0,5] fails reaches outside [0, 4) on axis 1
// @turn_row [[[1,2,3,4],[5,6,7,8]],0,-1] fails has a size that is negative
func.func @turn_row(%t: tensor<2x4xi16>, %i: index, %n: index) -> tensor<1x4xi16> {
  %c4 = arith.constant 4 : index
  %m = arith.subi %c4, %n : index
  %left = tensor.extract_slice %t[%i, 0] [1, %n] [1, 1] : tensor<2x4xi16> to tensor<1x?xi16>
  %right = tensor.extract_slice %t[%i, %n] [1, %m] [1, 1] : tensor<2x4xi16> to tensor<?xi16>
  %e = tensor.empty() : tensor<1x4xi16>
  %0 = tensor.insert_slice %left into %e[0, %m] [1, %n] [1, 1] : tensor<1x?xi16> into tensor<1x4xi16>
  %1 = tensor.insert_slice %right into %0[0, 0] [1, %m] [1, 1] : tensor<?xi16> into tensor<1x4xi16>
  return %1 : tensor<1x4xi16>
}

// @other_size [[1,2],2] gives [[0,1,2,0]]
// @other_size [[1,2],3] fails has the sizes [3], but its slice has [2]
func.func @other_size(%s: tensor<?xi8>, %n: index) -> tensor<4xi8> {
  %e = tensor.empty() : tensor<4xi8>
  %0 = tensor.insert_slice %s into %e[1] [%n] [1] : tensor<?xi8> into tensor<4xi8>
  return %0 : tensor<4xi8>
}

// @open_tensors [3] gives [[7,7,7],[0,7,0],3,[7,0]]
// @open_tensors [4] fails is given the shape [4]
// @open_tensors [1000000000] fails past the limit
func.func @open_tensors(%n: index) -> (tensor<3xi8>, tensor<?xi8>, index, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : i8
  %sevens = tensor.splat %c7[%n] : tensor<?xi8>
  %x = tensor.extract %sevens[%c1] : tensor<?xi8>
  %e = tensor.empty(%n) : tensor<?xi8>
  %one = tensor.insert %x into %e[%c1] : tensor<?xi8>
  %d = tensor.dim %one, %c0 : tensor<?xi8>
  %fixed = tensor.cast %sevens : tensor<?xi8> to tensor<3xi8>
  %rest = tensor.extract_slice %one[1] [2] [1] : tensor<?xi8> to tensor<2xi8>
  return %fixed, %one, %d, %rest : tensor<3xi8>, tensor<?xi8>, index, tensor<2xi8>
}

// @repeats [[5],3] gives [[[5,5,5],[5,5,5],[5,5,5]]]
// @repeats [[5],100000] fails past the limit
func.func @repeats(%t: tensor<1xi8>, %n: index) -> tensor<?x?xi8> {
  %c0 = arith.constant 0 : index
  %square = tensor.expand_shape %t [[0, 1]] output_shape [1, 1] : tensor<1xi8> into tensor<1x1xi8>
  %0 = tensor.extract_slice %square[0, 0] [%n, %n] [%c0, %c0] : tensor<1x1xi8> to tensor<?x?xi8>
  return %0 : tensor<?x?xi8>
}

// @open_shapes [[[1,2,3,4]],1,2] gives [[[2,3],[4,1]]]
// @open_shapes [[[1,2,3,4]],1,3] fails cannot turn the shape [4] into [2, 3]
// @open_shapes [[[1,2,3,4]],2,2] fails joins 5 slices
func.func @open_shapes(%t: tensor<1x4xi8>, %n: index, %m: index) -> tensor<2x?xi8> {
  %head = tensor.extract_slice %t[0, 0] [1, %n] [1, 1] : tensor<1x4xi8> to tensor<1x?xi8>
  %tail = tensor.extract_slice %t[0, 1] [1, 3] [1, 1] : tensor<1x4xi8> to tensor<1x3xi8>
  %turned = tensor.concat dim(1) %tail, %head : (tensor<1x3xi8>, tensor<1x?xi8>) -> tensor<1x4xi8>
  %open = tensor.cast %turned : tensor<1x4xi8> to tensor<1x?xi8>
  %flat = tensor.collapse_shape %open [[0, 1]] : tensor<1x?xi8> into tensor<?xi8>
  %square = tensor.expand_shape %flat [[0, 1]] output_shape [2, %m] : tensor<?xi8> into tensor<2x?xi8>
  return %square : tensor<2x?xi8>
}
