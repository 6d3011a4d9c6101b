// Package driver is the Go side of the protocol that compare/Worker.java describes.
package driver

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// Problem is an operation and its operands. The last Special of the moduli are special primes.
type Problem struct {
	Operation       string
	Degree, Special int
	Moduli, A, B    []uint64
}

// Job holds its operands in the library's own form, so that no conversion is timed.
type Job struct {
	Run func()
	// Result is the answer to the problem as it was loaded, asked for after a Run.
	Result func() []float64
	// KeyBytes is the size of the stored evaluation keys, for the jobs that are asked for it.
	KeyBytes func() int
}

// Check ends the process on an error.
func Check(err error) {
	if err != nil {
		panic(err)
	}
}

// Must is Check for a call that also returns a value.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Serve answers requests until its input ends.
func Serve(name string, load func(Problem) Job) {
	in := bufio.NewReader(os.Stdin)
	fmt.Println(name, "on", runtime.Version())
	var job Job
	for request := fields(in); len(request) > 0; request = fields(in) {
		switch request[0] {
		case "load":
			degree, special := Must(strconv.Atoi(request[2])), Must(strconv.Atoi(request[3]))
			problem := Problem{request[1], degree, special, words(in), words(in), words(in)}
			start := time.Now()
			job = load(problem)
			fmt.Println(time.Since(start).Nanoseconds())
		case "time":
			start := time.Now()
			for calls := Must(strconv.Atoi(request[1])); calls > 0; calls-- {
				job.Run()
			}
			fmt.Println(time.Since(start).Nanoseconds(), 0, 0)
		case "key-bytes":
			fmt.Println(job.KeyBytes())
		case "result":
			fmt.Println(strings.Trim(fmt.Sprint(job.Result()), "[]"))
		default:
			panic("unknown request " + request[0])
		}
	}
}

// fields is empty at the end of the input.
func fields(in *bufio.Reader) []string {
	line, _ := in.ReadString('\n')
	return strings.Fields(line)
}

func words(in *bufio.Reader) (values []uint64) {
	for _, field := range fields(in) {
		values = append(values, Must(strconv.ParseUint(field, 10, 64)))
	}
	return values
}
