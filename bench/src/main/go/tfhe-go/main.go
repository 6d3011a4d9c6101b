// Programmable bootstrapping, with its key switch, in TFHE-go.
package main

import (
	"strings"

	"polyring/driver"

	"github.com/sp301415/tfhe-go/tfhe"
)

const messages = 16

// The sizes and gadgets of Polyring's GATES and UINT4. TFHE-go nests its keys, so it switches
// n fewer coefficients than Polyring does.
var (
	gates128 = tfhe.ParametersLiteral[uint32]{
		LWEDimension: 770, GLWERank: 2, PolyRank: 1024, MessageModulus: 2,
		LWEStdDev: 1.0721931696480342e-5, GLWEStdDev: 9.313225746198247e-10,
		BlindRotateParams: tfhe.GadgetParametersLiteral[uint32]{Base: 1 << 10, Level: 2},
		KeySwitchParams:   tfhe.GadgetParametersLiteral[uint32]{Base: 1 << 3, Level: 5},
	}
	uint4128 = tfhe.ParametersLiteral[uint64]{
		LWEDimension: 866, GLWERank: 1, PolyRank: 2048, MessageModulus: 16,
		LWEStdDev: 2.046151696979124e-6, GLWEStdDev: 2.845267479601915e-15,
		BlindRotateParams: tfhe.GadgetParametersLiteral[uint64]{Base: 1 << 23, Level: 1},
		KeySwitchParams:   tfhe.GadgetParametersLiteral[uint64]{Base: 1 << 3, Level: 5},
	}
)

func main() {
	driver.Serve("TFHE-go", func(p driver.Problem) driver.Job {
		switch strings.TrimSuffix(p.Operation, "-batch") {
		case "tfhe-original":
			return successors(p, tfhe.ParamsBinaryOriginal.Compile())
		case "tfhe-gates":
			return successors(p, tfhe.ParamsBinary.Compile())
		case "tfhe-4-bit":
			return successors(p, tfhe.ParamsUint4.Compile())
		case "tfhe-gates-128":
			return successors(p, gates128.Compile())
		case "tfhe-4-bit-128":
			return successors(p, uint4128.Compile())
		}
		panic("unknown operation " + p.Operation)
	})
}

// successors adds one to a message, or to each of a batch, modulo the problem's modulus.
func successors[T tfhe.TorusInt](p driver.Problem, params tfhe.Parameters[T]) driver.Job {
	client := tfhe.NewEncryptor(params)
	server := tfhe.NewEvaluator(params, client.GenEvalKey())
	table := server.GenLUT(func(m int) int { return (m + 1) % int(p.Moduli[0]) })
	var in, out []tfhe.LWECiphertext[T]
	for _, m := range p.A[:messages] {
		in, out = append(in, client.EncryptLWE(int(m))), append(out, tfhe.NewLWECiphertext(params))
	}
	lookUp := func(from, to int) {
		for i := from; i < to; i++ {
			server.BootstrapLUTTo(out[i], in[i], table)
		}
	}
	timed := 1
	if strings.HasSuffix(p.Operation, "-batch") {
		timed = messages
	}
	return driver.Job{
		Run: func() { lookUp(0, timed) },
		Result: func() []float64 {
			lookUp(timed, messages)
			var results []float64
			for _, y := range out {
				results = append(results, float64(client.DecryptLWE(y)))
			}
			return results
		},
	}
}
