#include <NTL/ZZ_pX.h>
#include <NTL/lzz_pX.h>
#include <NTL/version.h>

#include "driver.h"

using namespace NTL;

// The full product, then one fold: much faster than NTL's general reduction.
template <typename Polynomial>
class Product : public Job {
 public:
  explicit Product(const Problem& problem)
      : n(problem.degree), a(parse(problem.a)), b(parse(problem.b)) {
    out.SetLength(n);
  }

  void run() override {
    mul(full, a, b);
    for (long i = 0; i < n; i++) sub(out[i], coeff(full, i), coeff(full, i + n));
  }

  Decimals result() override {
    run();
    Decimals decimals;
    for (const auto& value : out) {
      std::ostringstream text;
      text << value;
      decimals.push_back(text.str());
    }
    return decimals;
  }

 private:
  using Coefficient = typename Polynomial::coeff_type;

  static Polynomial parse(const Decimals& decimals) {
    Polynomial p;
    p.SetLength(decimals.size());
    for (std::size_t i = 0; i < decimals.size(); i++) conv(p[i], conv<ZZ>(decimals[i].c_str()));
    p.normalize();
    return p;
  }

  long n;
  Polynomial a, b, full;
  Vec<Coefficient> out;
};

int main() {
  return serve("NTL " NTL_VERSION, [](const Problem& p) -> Job* {
    ZZ q = conv<ZZ>(p.moduli[0].c_str());
    if (NumBits(q) > NTL_SP_NBITS) {
      ZZ_p::init(q);
      return new Product<ZZ_pX>(p);
    }
    // A prime with roots for the full product needs no auxiliary primes.
    if (q > 7 && rem(q, 2 * p.degree) == 1 && ProbPrime(q)) {
      zz_p::UserFFTInit(conv<long>(q));
    } else {
      zz_p::init(conv<long>(q));
    }
    return new Product<zz_pX>(p);
  });
}
