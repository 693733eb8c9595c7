func.func @divide() -> (vector<4xi8>, vector<4xi8>) {
  %zero = arith.constant dense<0> : vector<4xi8>
  %three = arith.constant dense<3> : vector<4xi8>
  %twelve = arith.constant dense<12> : vector<4xi8>
  %four = arith.divui %twelve, %three : vector<4xi8>
  %undefined = arith.divui %twelve, %zero : vector<4xi8>
  return %four, %undefined : vector<4xi8>, vector<4xi8>
}
