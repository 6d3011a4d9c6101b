#include <seal/seal.h>
#include <seal/util/ntt.h>
#include <seal/util/polyarithsmallmod.h>

#include "driver.h"

using namespace seal;

class Product : public Job {
 public:
  explicit Product(const Problem& problem)
      : q(std::stoull(problem.moduli[0])),
        tables(util::get_power_of_two(problem.degree), q),
        a(toWords(problem.a)),
        b(toWords(problem.b)) {}

  // The steps of SEAL's own BFV product, on one limb.
  void run() override {
    out = a;
    scratch = b;
    util::ntt_negacyclic_harvey_lazy(out.data(), tables);
    util::ntt_negacyclic_harvey_lazy(scratch.data(), tables);
    util::dyadic_product_coeffmod(out.data(), scratch.data(), out.size(), q, out.data());
    util::inverse_ntt_negacyclic_harvey(out.data(), tables);
  }

  Decimals result() override {
    run();
    return toDecimals(out);
  }

 private:
  Modulus q;
  util::NTTTables tables;
  Words a, b, out, scratch;
};

// Slots a and b under BGV or BFV. The moduli are t, then the primes, the special one last.
class Slots : public Job {
 public:
  explicit Slots(const Problem& problem)
      : operation(problem.operation),
        context(parameters(problem)),
        keys(context),
        encoder(context),
        evaluator(context),
        a(encrypt(problem.a)),
        b(encrypt(problem.b)) {
    keys.create_relin_keys(relinKeys);
    keys.create_galois_keys(std::vector<int>{1}, galoisKeys);
    evaluator.multiply(a, b, product);
  }

  void run() override {
    if (operation == "bfv-multiply") {
      evaluator.multiply(a, b, out);
    } else if (operation == "bfv-product" || operation == "bgv-product") {
      evaluator.multiply(a, b, out);
      evaluator.relinearize_inplace(out, relinKeys);
      if (operation == "bgv-product") evaluator.mod_switch_to_next_inplace(out);
    } else if (operation == "bfv-relinearize") {
      evaluator.relinearize(product, relinKeys, out);
    } else {
      evaluator.rotate_rows(a, 1, galoisKeys, out);
    }
  }

  Decimals result() override {
    run();
    Plaintext plain;
    Decryptor(context, keys.secret_key()).decrypt(out, plain);
    Words slots;
    encoder.decode(plain, slots);
    return toDecimals(slots);
  }

 private:
  static EncryptionParameters parameters(const Problem& problem) {
    Words moduli = toWords(problem.moduli);
    bool bgv = problem.operation == "bgv-product";
    EncryptionParameters parameters(bgv ? scheme_type::bgv : scheme_type::bfv);
    parameters.set_poly_modulus_degree(problem.degree);
    parameters.set_plain_modulus(moduli[0]);
    parameters.set_coeff_modulus({moduli.begin() + 1, moduli.end()});
    return parameters;
  }

  Ciphertext encrypt(const Decimals& slots) {
    Plaintext plain;
    encoder.encode(toWords(slots), plain);
    Ciphertext encrypted;
    Encryptor(context, keys.secret_key()).encrypt_symmetric(plain, encrypted);
    return encrypted;
  }

  std::string operation;
  SEALContext context;
  KeyGenerator keys;
  BatchEncoder encoder;
  Evaluator evaluator;
  RelinKeys relinKeys;
  GaloisKeys galoisKeys;
  Ciphertext a, b, product, out;
};

// A ciphertext in NTT form with a in each limb of its first part and b in each of its second.
// The last of the moduli is the special prime, which a ciphertext does not have.
class CkksRescale : public Job {
 public:
  explicit CkksRescale(const Problem& problem)
      : context(parameters(problem)), evaluator(context), in(context) {
    in.resize(2);
    in.is_ntt_form() = true;
    in.scale() = 0x1p80;
    Words parts[] = {toWords(problem.a), toWords(problem.b)};
    for (int part = 0; part < 2; part++) {
      for (std::size_t limb = 0; limb < in.coeff_modulus_size(); limb++) {
        std::copy(parts[part].begin(), parts[part].end(), in.data(part) + limb * problem.degree);
      }
    }
  }

  void run() override { evaluator.rescale_to_next(in, out); }

  Decimals result() override {
    run();
    return toDecimals(Words(out.dyn_array().cbegin(), out.dyn_array().cend()));
  }

 private:
  static EncryptionParameters parameters(const Problem& problem) {
    Words moduli = toWords(problem.moduli);
    EncryptionParameters parameters(scheme_type::ckks);
    parameters.set_poly_modulus_degree(problem.degree);
    parameters.set_coeff_modulus({moduli.begin(), moduli.end()});
    return parameters;
  }

  SEALContext context;
  Evaluator evaluator;
  Ciphertext in, out;
};

int main() {
#ifdef SEAL_USE_INTEL_HEXL
  const char* banner = "SEAL " SEAL_VERSION " with HEXL";
#else
  const char* banner = "SEAL " SEAL_VERSION;
#endif
  return serve(banner, [](const Problem& p) -> Job* {
    if (p.operation == "product") return new Product(p);
    if (p.operation == "ckks-rescale") return new CkksRescale(p);
    return new Slots(p);
  });
}
