// Programmable bootstrapping, with its key switch, in TFHE-go.
package main

import (
	"polyring/driver"

	"github.com/sp301415/tfhe-go/tfhe"
)

const checkedMessages = 8

func main() {
	driver.Serve("TFHE-go", func(p driver.Problem) driver.Job {
		switch p.Operation {
		case "tfhe-original":
			return successor(p, tfhe.ParamsBinaryOriginal.Compile())
		case "tfhe-gates":
			return successor(p, tfhe.ParamsBinary.Compile())
		case "tfhe-4-bit":
			return successor(p, tfhe.ParamsUint4.Compile())
		}
		panic("unknown operation " + p.Operation)
	})
}

// successor adds one to a message, modulo the problem's modulus.
func successor[T tfhe.TorusInt](p driver.Problem, params tfhe.Parameters[T]) driver.Job {
	client := tfhe.NewEncryptor(params)
	server := tfhe.NewEvaluator(params, client.GenEvalKey())
	table := server.GenLUT(func(m int) int { return (m + 1) % int(p.Moduli[0]) })
	in, out := client.EncryptLWE(int(p.A[0])), tfhe.NewLWECiphertext(params)
	return driver.Job{
		Run: func() { server.BootstrapLUTTo(out, in, table) },
		Result: func() []float64 {
			messages := []float64{float64(client.DecryptLWE(out))}
			for _, m := range p.A[1:checkedMessages] {
				next := server.BootstrapLUT(client.EncryptLWE(int(m)), table)
				messages = append(messages, float64(client.DecryptLWE(next)))
			}
			return messages
		},
	}
}
