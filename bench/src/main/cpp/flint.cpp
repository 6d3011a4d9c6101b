#include "driver.h"

#include <flint/flint.h>
#include <flint/fmpz.h>
#include <flint/fmpz_mod.h>
#include <flint/fmpz_mod_poly.h>
#include <flint/nmod_poly.h>
#include <flint/nmod_vec.h>

// Both jobs take the full product and fold it once: much faster than a general reduction.

class WordProduct : public Job {
 public:
  explicit WordProduct(const Problem& problem) : n(problem.degree), full(2 * n), out(n) {
    nmod_init(&q, std::stoull(problem.moduli[0]));
    for (auto word : toWords(problem.a)) a.push_back(word);
    for (auto word : toWords(problem.b)) b.push_back(word);
  }

  void run() override {
    _nmod_poly_mul(full.data(), a.data(), n, b.data(), n, q);
    _nmod_vec_sub(out.data(), full.data(), full.data() + n, n, q);
  }

  Decimals result() override {
    run();
    return toDecimals(out);
  }

 private:
  slong n;
  nmod_t q;
  std::vector<mp_limb_t> a, b, full, out;
};

class WideProduct : public Job {
 public:
  WideProduct(const Problem& problem, const fmpz_t q) : n(problem.degree) {
    fmpz_mod_ctx_init(ring, q);
    fmpz_init(value);
    for (auto p : {a, b, out, high}) fmpz_mod_poly_init(p, ring);
    parse(a, problem.a);
    parse(b, problem.b);
  }

  ~WideProduct() override {
    for (auto p : {a, b, out, high}) fmpz_mod_poly_clear(p, ring);
    fmpz_clear(value);
    fmpz_mod_ctx_clear(ring);
  }

  void run() override {
    fmpz_mod_poly_mul(out, a, b, ring);
    fmpz_mod_poly_shift_right(high, out, n, ring);
    fmpz_mod_poly_sub_series(out, out, high, n, ring);
  }

  Decimals result() override {
    run();
    Decimals decimals;
    for (slong i = 0; i < n; i++) {
      fmpz_mod_poly_get_coeff_fmpz(value, out, i, ring);
      char* text = fmpz_get_str(nullptr, 10, value);
      decimals.push_back(text);
      flint_free(text);
    }
    return decimals;
  }

 private:
  void parse(fmpz_mod_poly_t p, const Decimals& decimals) {
    for (slong i = 0; i < n; i++) {
      fmpz_set_str(value, decimals[i].c_str(), 10);
      fmpz_mod_poly_set_coeff_fmpz(p, i, value, ring);
    }
  }

  slong n;
  fmpz_mod_ctx_t ring;
  fmpz_t value;
  fmpz_mod_poly_t a, b, out, high;
};

int main() {
#if defined(FLINT_HAVE_FFT_SMALL) && FLINT_HAVE_FFT_SMALL
  const char* banner = "FLINT " FLINT_VERSION " with fft_small";
#else
  const char* banner = "FLINT " FLINT_VERSION " without fft_small";
#endif
  return serve(banner, [](const Problem& p) {
    fmpz_t q;
    fmpz_init(q);
    fmpz_set_str(q, p.moduli[0].c_str(), 10);
    Job* job = fmpz_abs_fits_ui(q) ? static_cast<Job*>(new WordProduct(p)) : new WideProduct(p, q);
    fmpz_clear(q);
    return job;
  });
}
