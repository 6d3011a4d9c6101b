// CKKS in OpenFHE, which picks its own primes. worker/CkksJobs.java and worker/BootstrapJobs.java
// define the operations.
#include <openfhe.h>

#include <algorithm>
#include <cmath>
#include <complex>

#include "driver.h"

using namespace lbcrypto;

using Settings = CCParams<CryptoContextCKKSRNS>;
using Slots = std::vector<std::complex<double>>;

// The first half of the residues, mapped to [-1, 1).
static Slots slotsOf(const Problem& problem, const Decimals& residues) {
  Words moduli = toWords(problem.moduli);
  double bound = *std::min_element(moduli.begin(), moduli.end());
  Slots slots(problem.degree / 2);
  for (std::size_t i = 0; i < slots.size(); i++) slots[i] = 2 * std::stod(residues[i]) / bound - 1;
  return slots;
}

static std::string decimalOf(double value) {
  std::ostringstream text;
  text.precision(17);
  text << value;
  return text.str();
}

// A context with a secret key and its relinearization key.
class CkksJob : public Job {
 public:
  // OpenFHE keeps contexts and evaluation keys in static maps.
  ~CkksJob() override { context->ClearStaticMapsAndVectors(); }

 protected:
  CkksJob(const Problem& problem, Settings settings) {
    settings.SetRingDim(problem.degree);
    settings.SetKeySwitchTechnique(HYBRID);
    settings.SetCKKSDataType(COMPLEX);
    context = GenCryptoContext(settings);
    context->Enable(PKE | KEYSWITCH | LEVELEDSHE | ADVANCEDSHE | FHE);
    secret = context->KeyGen().secretKey;
    context->EvalMultKeyGen(secret);
  }

  Ciphertext<DCRTPoly> encrypt(const Slots& slots, uint32_t droppedPrimes = 0) {
    return context->Encrypt(secret, context->MakeCKKSPackedPlaintext(slots, 1, droppedPrimes));
  }

  Slots decrypt(const Ciphertext<DCRTPoly>& x) {
    Plaintext plain;
    context->Decrypt(secret, x, &plain);
    return plain->GetCKKSPackedValue();
  }

  CryptoContext<DCRTPoly> context;
  PrivateKey<DCRTPoly> secret;
};

// A product or a rotation at the top level.
class Leveled : public CkksJob {
 public:
  explicit Leveled(const Problem& problem)
      : CkksJob(problem, settings(problem)),
        rotates(problem.operation == "ckks-rotate"),
        a(encrypt(slotsOf(problem, problem.a))),
        b(encrypt(slotsOf(problem, problem.b))) {
    if (rotates) context->EvalRotateKeyGen(secret, {1});
  }

  void run() override {
    if (rotates) {
      out = context->EvalRotate(a, 1);
    } else {
      out = context->EvalMult(a, b);
      context->RescaleInPlace(out);
    }
  }

  Decimals result() override {
    Decimals values;
    for (auto slot : decrypt(out)) values.push_back(decimalOf(slot.real()));
    return values;
  }

 private:
  // The problem's sizes of primes and its digits. The special primes always have 60 bits, which can
  // take QP past the table of 128-bit security, so that check is off.
  static Settings settings(const Problem& problem) {
    std::size_t limbs = problem.moduli.size() - problem.special;
    auto bits = [&](std::size_t limb) { return std::lround(std::log2(std::stod(problem.moduli[limb]))); };
    Settings settings;
    settings.SetSecurityLevel(HEStd_NotSet);
    settings.SetScalingTechnique(FIXEDMANUAL);
    settings.SetMultiplicativeDepth(limbs - 1);
    settings.SetFirstModSize(bits(0));
    settings.SetScalingModSize(bits(limbs - 1));
    settings.SetNumLargeDigits((limbs + problem.special - 1) / problem.special);
    return settings;
  }

  bool rotates;
  Ciphertext<DCRTPoly> a, b, out;
};

// Refreshes the complex slots a + ib. Slots to coefficients comes first, which is the quicker order.
class Bootstrap : public CkksJob {
 public:
  explicit Bootstrap(const Problem& problem) : CkksJob(problem, settings(problem)) {
    Slots slots = slotsOf(problem, problem.a), imaginary = slotsOf(problem, problem.b);
    for (std::size_t i = 0; i < slots.size(); i++) slots[i].imag(imaginary[i].real());
    context->EvalBootstrapSetup({TRANSFORM_LEVELS, TRANSFORM_LEVELS}, {0, 0}, slots.size(),
                                /*correctionFactor=*/0, /*precompute=*/true, /*BTSlotsEncoding=*/true);
    context->EvalBootstrapKeyGen(secret, slots.size());
    in = encrypt(slots, depth() - INPUT_LEVEL);
  }

  void run() override { out = context->EvalBootstrap(in); }

  Decimals result() override {
    // A pending rescale takes one more prime.
    std::size_t level = depth() - out->GetLevel() - (out->GetNoiseScaleDeg() - 1);
    if (level != INPUT_LEVEL + LEVELS_GAINED) {
      throw std::logic_error("the bootstrap ends at level " + std::to_string(level));
    }
    Slots slots = decrypt(out);
    Decimals parts;
    for (auto slot : slots) parts.push_back(decimalOf(slot.real()));
    for (auto slot : slots) parts.push_back(decimalOf(slot.imag()));
    return parts;
  }

 private:
  static constexpr std::size_t SECURE_DEGREE = 65536;
  static constexpr uint32_t LEVELS_GAINED = 9;
  static constexpr uint32_t TRANSFORM_LEVELS = 3;
  // One level beside the transform's scales the values down before the raise.
  static constexpr uint32_t INPUT_LEVEL = TRANSFORM_LEVELS + 1;

  static uint32_t depth() {
    return INPUT_LEVEL + LEVELS_GAINED +
           FHECKKSRNS::GetBootstrapDepth({TRANSFORM_LEVELS, 0}, SPARSE_ENCAPSULATED);
  }

  // A degree below the secure one serves only to check the driver.
  static Settings settings(const Problem& problem) {
    Settings settings;
    settings.SetSecurityLevel(problem.degree < SECURE_DEGREE ? HEStd_NotSet : HEStd_128_classic);
    settings.SetSecretKeyDist(SPARSE_ENCAPSULATED);
    settings.SetScalingTechnique(FLEXIBLEAUTO);
    settings.SetMultiplicativeDepth(depth());
    settings.SetFirstModSize(60);
    settings.SetScalingModSize(55);
    settings.SetNumLargeDigits(7);  // The fewest that pass the check of security.
    return settings;
  }

  Ciphertext<DCRTPoly> in, out;
};

int main() {
  return serve("OpenFHE " PEER_VERSION, [](const Problem& p) -> Job* {
    if (p.operation == "ckks-multiply" || p.operation == "ckks-rotate") return new Leveled(p);
    if (p.operation == "ckks-bootstrap") return new Bootstrap(p);
    throw std::invalid_argument("unknown operation " + p.operation);
  });
}
