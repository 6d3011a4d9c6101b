import org.polyring.ir.Program;

class UsesIr {
  public static void main(String[] args) {
    String text = "func.func @main(%a: i32) -> i32 { %0 = arith.addi %a, %a : i32 return %0 : i32 }";
    assert Program.parse(text).compile().call(4).toString().equals("[8]");
  }
}
