package main

import (
	"runtime/debug"

	"polyring/driver"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/bootstrapping"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
)

// Without a limit, Go lets the heap grow to twice the keys and matrices before it collects.
const heapLimit = 15 << 30

// newBootstrapper sets up N16QP1546H192H32. A smaller degree than that set's is insecure, and serves
// only to check the driver.
func newBootstrapper(p driver.Problem) (ckks.Parameters, *rlwe.SecretKey, *bootstrapping.Evaluator, *bootstrapping.EvaluationKeys) {
	debug.SetMemoryLimit(heapLimit)
	set := bootstrapping.N16QP1546H192H32
	logN := log2(p.Degree)
	set.SchemeParams.LogN = logN
	set.BootstrappingParams.LogN = &logN
	params := driver.Must(ckks.NewParametersFromLiteral(set.SchemeParams))
	circuit := driver.Must(bootstrapping.NewParametersFromLiteral(params, set.BootstrappingParams))
	secret := rlwe.NewKeyGenerator(params).GenSecretKeyNew()
	keys, _, err := circuit.GenEvaluationKeys(secret)
	driver.Check(err)
	return params, secret, driver.Must(bootstrapping.NewEvaluator(circuit, keys)), keys
}

// bootstrap refreshes the complex slots a + ib.
func bootstrap(p driver.Problem) driver.Job {
	params, secret, on, keys := newBootstrapper(p)
	a, b := reals(p, p.A), reals(p, p.B)
	slots := make([]complex128, params.MaxSlots())
	for i := range slots {
		slots[i] = complex(a[i], b[i])
	}
	encoder, plain := ckks.NewEncoder(params), ckks.NewPlaintext(params, 0)
	driver.Check(encoder.Encode(slots, plain))
	x := driver.Must(rlwe.NewEncryptor(params, secret).EncryptNew(plain))
	var out *rlwe.Ciphertext
	return driver.Job{
		// Bootstrap changes its operand.
		Run: func() { out = driver.Must(on.Bootstrap(x.CopyNew())) },
		Result: func() []float64 {
			driver.Check(encoder.Decode(rlwe.NewDecryptor(params, secret).DecryptNew(out), slots))
			parts := make([]float64, 2*len(slots))
			for i, slot := range slots {
				parts[i], parts[len(slots)+i] = real(slot), imag(slot)
			}
			return parts
		},
		KeyBytes: keys.BinarySize,
	}
}
