import org.polyring.circuits.Circuit;

class UsesCircuits {
  public static void main(String[] args) {
    Circuit sum = Circuit.of(c -> c.output(c.input(3, 0, 10).sum(), 0.4));
    assert Math.round(sum.run(new double[] {1, 2, 4}).get(0)[0]) == 7;
  }
}
