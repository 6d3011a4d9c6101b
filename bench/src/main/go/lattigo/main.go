// CKKS in Lattigo v6. worker/CkksJobs.java defines the operations.
package main

import (
	"math"
	"math/bits"
	"slices"

	"polyring/driver"

	"github.com/tuneinsight/lattigo/v6/circuits/ckks/lintrans"
	"github.com/tuneinsight/lattigo/v6/circuits/ckks/polynomial"
	"github.com/tuneinsight/lattigo/v6/core/rlwe"
	"github.com/tuneinsight/lattigo/v6/ring"
	"github.com/tuneinsight/lattigo/v6/schemes/ckks"
	"github.com/tuneinsight/lattigo/v6/utils/bignum"
)

const (
	logMatrixSize    = 8
	matrixSize       = 1 << logMatrixSize
	polynomialDegree = 63
)

func main() {
	driver.Serve("Lattigo v6", func(p driver.Problem) driver.Job {
		switch p.Operation {
		case "ckks-multiply", "ckks-steps", "ckks-fused":
			return newClient(p).multiply()
		case "ckks-rotate":
			return newClient(p).rotate()
		case "ckks-matrix":
			return newClient(p).matrix(reals(p, p.A))
		case "ckks-polynomial":
			return newClient(p).polynomial()
		case "ckks-keys":
			return newClient(p).generateKeys()
		case "ckks-encrypt":
			return newClient(p).encodeAndEncrypt()
		case "ckks-decrypt":
			return newClient(p).decryptAndDecode()
		case "ckks-bootstrap":
			return bootstrap(p)
		case "circuit-relu":
			return reluWithBootstrap(p)
		case "circuit-relu-levels":
			return reluOnLevels(p)
		}
		panic("unknown operation " + p.Operation)
	})
}

// reals maps residues of the least modulus to [-1, 1).
func reals(p driver.Problem, residues []uint64) []float64 {
	bound := float64(slices.Min(p.Moduli))
	values := make([]float64, len(residues))
	for i, residue := range residues {
		values[i] = 2*float64(residue)/bound - 1
	}
	return values
}

func log2(powerOfTwo int) int {
	return bits.TrailingZeros(uint(powerOfTwo))
}

// client has a secret key and the slots a and b.
type client struct {
	params    ckks.Parameters
	encoder   *ckks.Encoder
	generator *rlwe.KeyGenerator
	secret    *rlwe.SecretKey
	a, b      []float64
}

func newClient(p driver.Problem) *client {
	limbs := len(p.Moduli) - p.Special
	params := driver.Must(ckks.NewParametersFromLiteral(ckks.ParametersLiteral{
		LogN:            log2(p.Degree),
		Q:               p.Moduli[:limbs],
		P:               p.Moduli[limbs:],
		LogDefaultScale: int(math.Round(math.Log2(float64(p.Moduli[limbs-1])))),
	}))
	generator := rlwe.NewKeyGenerator(params)
	a, b := reals(p, p.A[:p.Degree/2]), reals(p, p.B[:p.Degree/2])
	return &client{params, ckks.NewEncoder(params), generator, generator.GenSecretKeyNew(), a, b}
}

func (c *client) encrypt(slots []float64) *rlwe.Ciphertext {
	plain := ckks.NewPlaintext(c.params, c.params.MaxLevel())
	plain.LogDimensions.Cols = log2(len(slots))
	driver.Check(c.encoder.Encode(slots, plain))
	return driver.Must(rlwe.NewEncryptor(c.params, c.secret).EncryptNew(plain))
}

func (c *client) decrypt(x *rlwe.Ciphertext) []float64 {
	slots := make([]float64, x.Slots())
	driver.Check(c.encoder.Decode(rlwe.NewDecryptor(c.params, c.secret).DecryptNew(x), slots))
	return slots
}

func (c *client) buffer() *rlwe.Ciphertext {
	return ckks.NewCiphertext(c.params, 1, c.params.MaxLevel())
}

// keys has the relinearization key, and one for each Galois element.
func (c *client) keys(elements ...uint64) *rlwe.MemEvaluationKeySet {
	return rlwe.NewMemEvaluationKeySet(
		c.generator.GenRelinearizationKeyNew(c.secret),
		c.generator.GenGaloisKeysNew(elements, c.secret)...)
}

func (c *client) multiply() driver.Job {
	on := ckks.NewEvaluator(c.params, c.keys())
	// Rescaling in place would shrink the buffer, and the next product with it.
	x, y, product, out := c.encrypt(c.a), c.encrypt(c.b), c.buffer(), c.buffer()
	return driver.Job{
		Run: func() {
			driver.Check(on.MulRelin(x, y, product))
			driver.Check(on.Rescale(product, out))
		},
		Result: func() []float64 { return c.decrypt(out) },
	}
}

func (c *client) rotate() driver.Job {
	on := ckks.NewEvaluator(c.params, c.keys(c.params.GaloisElement(1)))
	x, out := c.encrypt(c.a), c.buffer()
	return driver.Job{
		Run:    func() { driver.Check(on.Rotate(x, 1, out)) },
		Result: func() []float64 { return c.decrypt(out) },
	}
}

func (c *client) matrix(entries []float64) driver.Job {
	diagonals := lintrans.Diagonals[float64]{}
	for d := 0; d < matrixSize; d++ {
		diagonals[d] = make([]float64, matrixSize)
		for row := range diagonals[d] {
			column := (row + d) % matrixSize
			diagonals[d][row] = entries[(row*(matrixSize+1)+column)%len(entries)] / 16
		}
	}
	level := c.params.MaxLevel()
	matrix := lintrans.NewTransformation(c.params, lintrans.Parameters{
		DiagonalsIndexList:        diagonals.DiagonalsIndexList(),
		LevelQ:                    level,
		LevelP:                    c.params.MaxLevelP(),
		Scale:                     rlwe.NewScale(c.params.Q()[level]),
		LogDimensions:             ring.Dimensions{Cols: logMatrixSize},
		LogBabyStepGiantStepRatio: 1,
	})
	driver.Check(lintrans.Encode(c.encoder, diagonals, matrix))
	on := ckks.NewEvaluator(c.params, c.keys(matrix.GaloisElements(c.params)...))
	linear := lintrans.NewEvaluator(on)
	x, product, out := c.encrypt(c.b[:matrixSize]), c.buffer(), c.buffer()
	return driver.Job{
		Run: func() {
			driver.Check(linear.Evaluate(x, matrix, product))
			driver.Check(on.Rescale(product, out))
		},
		Result: func() []float64 { return c.decrypt(out) },
	}
}

func (c *client) polynomial() driver.Job {
	coefficients := make([]float64, polynomialDegree+1)
	for k := range coefficients {
		coefficients[k] = c.b[k] / float64(k+1)
	}
	series := bignum.NewPolynomial(bignum.Chebyshev, coefficients, [2]float64{-1, 1})
	on := polynomial.NewEvaluator(c.params, ckks.NewEvaluator(c.params, c.keys()))
	x := c.encrypt(c.a)
	var out *rlwe.Ciphertext
	return driver.Job{
		Run:    func() { out = driver.Must(on.Evaluate(x, series, c.params.DefaultScale())) },
		Result: func() []float64 { return c.decrypt(out) },
	}
}

func (c *client) generateKeys() driver.Job {
	var public *rlwe.PublicKey
	var keys *rlwe.MemEvaluationKeySet
	return driver.Job{
		Run: func() {
			c.secret, public = c.generator.GenKeyPairNew()
			keys = c.keys(c.params.GaloisElement(1))
		},
		Result: func() []float64 {
			plain := ckks.NewPlaintext(c.params, c.params.MaxLevel())
			driver.Check(c.encoder.Encode(c.a, plain))
			x := driver.Must(rlwe.NewEncryptor(c.params, public).EncryptNew(plain))
			on := ckks.NewEvaluator(c.params, keys)
			return c.decrypt(driver.Must(on.RotateNew(driver.Must(on.MulRelinNew(x, x)), 1)))
		},
		KeyBytes: func() int { return keys.BinarySize() },
	}
}

func (c *client) encodeAndEncrypt() driver.Job {
	encryptor := rlwe.NewEncryptor(c.params, c.generator.GenPublicKeyNew(c.secret))
	plain, out := ckks.NewPlaintext(c.params, c.params.MaxLevel()), c.buffer()
	return driver.Job{
		Run: func() {
			driver.Check(c.encoder.Encode(c.a, plain))
			driver.Check(encryptor.Encrypt(plain, out))
		},
		Result: func() []float64 { return c.decrypt(out) },
	}
}

func (c *client) decryptAndDecode() driver.Job {
	decryptor := rlwe.NewDecryptor(c.params, c.secret)
	x, plain := c.encrypt(c.a), ckks.NewPlaintext(c.params, c.params.MaxLevel())
	slots := make([]float64, len(c.a))
	return driver.Job{
		Run: func() {
			decryptor.Decrypt(x, plain)
			driver.Check(c.encoder.Decode(plain, slots))
		},
		Result: func() []float64 { return slots },
	}
}
