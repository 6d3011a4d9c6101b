#include <hexl/hexl.hpp>

#include "driver.h"

using namespace intel::hexl;

class HexlJob : public Job {
 public:
  explicit HexlJob(const Problem& problem)
      : n(problem.degree),
        q(std::stoull(problem.moduli[0])),
        ntt(n, q),
        a(aligned(problem.a)),
        b(aligned(problem.b)),
        out(a),
        scratch(n),
        operation(select(problem.operation)) {}

  void run() override { operation(); }

  Decimals result() override {
    out = a;
    run();
    return toDecimals(out);
  }

 private:
  static AlignedVector64<uint64_t> aligned(const Decimals& decimals) {
    Words words = toWords(decimals);
    return {words.begin(), words.end()};
  }

  std::function<void()> select(const std::string& name) {
    if (name == "forward") return [this] { ntt.ComputeForward(out.data(), out.data(), 1, 1); };
    if (name == "inverse") return [this] { ntt.ComputeInverse(out.data(), out.data(), 1, 1); };
    if (name == "multiply") return [this] { EltwiseMultMod(out.data(), a.data(), b.data(), n, q, 1); };
    if (name == "multiply-add") {
      return [this] { EltwiseFMAMod(out.data(), a.data(), b[0], b.data(), n, q, 1); };
    }
    if (name == "product") {
      // The transforms stay in [0, 4q), which saves HEXL two reductions.
      return [this] {
        ntt.ComputeForward(out.data(), a.data(), 1, 4);
        ntt.ComputeForward(scratch.data(), b.data(), 1, 4);
        EltwiseMultMod(out.data(), out.data(), scratch.data(), n, q, 4);
        ntt.ComputeInverse(out.data(), out.data(), 1, 1);
      };
    }
    throw std::invalid_argument("unknown operation " + name);
  }

  uint64_t n, q;
  NTT ntt;
  AlignedVector64<uint64_t> a, b, out, scratch;
  std::function<void()> operation;
};

int main() {
  return serve("HEXL " PEER_VERSION, [](const Problem& p) -> Job* { return new HexlJob(p); });
}
