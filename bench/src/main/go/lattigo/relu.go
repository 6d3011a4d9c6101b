package main

import (
	"math/big"
	"os"

	"polyring/driver"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/comparison"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/minimax"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils/bignum"
)

// A sign of ten levels, which gives ReLU within 2^-10.
const signGapBits, signNoiseBits = 6, 16

var signDegrees = []int{7, 7, 15}

// sign is Lattigo's own fit, whose report on standard output would break the protocol.
func sign() minimax.Polynomial {
	stdout := os.Stdout
	os.Stdout = os.Stderr
	defer func() { os.Stdout = stdout }()
	stages := minimax.GenMinimaxCompositePolynomial(128, signGapBits, signNoiseBits, signDegrees, bignum.Sign)
	texts := make([][]string, len(stages))
	for i, stage := range stages {
		for k, c := range stage {
			if k%2 == 0 {
				c = new(big.Float)
			}
			texts[i] = append(texts[i], c.Text('f', 20))
		}
	}
	return minimax.NewPolynomial(texts)
}

// reluWithBootstrap takes ReLU of a on the nine levels of N16QP1546H192H32.
func reluWithBootstrap(p driver.Problem) driver.Job {
	params, secret, refresher, _ := newBootstrapper(p)
	return relu(reals(p, p.A[:p.Degree/2]), params, secret, refresher)
}

// reluOnLevels takes ReLU of a in two ciphertexts of half the degree, with just enough levels.
func reluOnLevels(p driver.Problem) driver.Job {
	params := driver.Must(ckks.NewParametersFromLiteral(ckks.ParametersLiteral{
		LogN:            log2(p.Degree) - 1,
		LogQ:            []int{45, 36, 36, 36, 36, 36, 36, 36, 36, 36, 36, 36},
		LogP:            []int{60, 60, 60, 60},
		LogDefaultScale: 36,
	}))
	secret := rlwe.NewKeyGenerator(params).GenSecretKeyNew()
	return relu(reals(p, p.A[:p.Degree/2]), params, secret, noBootstrapper{})
}

// noBootstrapper stands in where the levels suffice.
type noBootstrapper struct{ bootstrapping.Bootstrapper }

func (noBootstrapper) MinimumInputLevel() int { return 0 }

// relu is the comparison's maximum with an encryption of zero.
func relu(values []float64, params ckks.Parameters, secret *rlwe.SecretKey, refresher bootstrapping.Bootstrapper) driver.Job {
	generator, encoder := rlwe.NewKeyGenerator(params), ckks.NewEncoder(params)
	keys := rlwe.NewMemEvaluationKeySet(
		generator.GenRelinearizationKeyNew(secret),
		generator.GenGaloisKeyNew(params.GaloisElementForComplexConjugation(), secret))
	on := comparison.NewEvaluator(params, minimax.NewEvaluator(params, ckks.NewEvaluator(params, keys), refresher), sign())
	encrypt := func(slots []float64) *rlwe.Ciphertext {
		plain := ckks.NewPlaintext(params, params.MaxLevel())
		driver.Check(encoder.Encode(slots, plain))
		return driver.Must(rlwe.NewEncryptor(params, secret).EncryptNew(plain))
	}
	slots := params.MaxSlots()
	zero := encrypt(make([]float64, slots))
	var chunks []*rlwe.Ciphertext
	for first := 0; first < len(values); first += slots {
		chunks = append(chunks, encrypt(values[first:first+slots]))
	}
	out := make([]*rlwe.Ciphertext, len(chunks))
	return driver.Job{
		Run: func() {
			for i, chunk := range chunks {
				out[i] = driver.Must(on.Max(chunk, zero))
			}
		},
		Result: func() []float64 {
			result := make([]float64, len(values))
			for i, chunk := range out {
				driver.Check(encoder.Decode(rlwe.NewDecryptor(params, secret).DecryptNew(chunk), result[i*slots:(i+1)*slots]))
			}
			return result
		},
	}
}
