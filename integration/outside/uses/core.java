import org.polyring.Ring;

class UsesCore {
  public static void main(String[] args) {
    assert Ring.negacyclic(2, 5).fromLongs(0, 1).power(2).toLongs()[0] == 4;
  }
}
