import org.polyring.ntt.NttPlan;

class UsesNtt {
  public static void main(String[] args) {
    long[] x = {0, 1};
    NttPlan.of(2, 5).forward(x);
    assert x[0] * x[1] == 6 : "the square roots of -1 modulo 5 are 2 and 3";
  }
}
