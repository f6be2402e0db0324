package fsa_test

import (
	"fmt"

	"github.com/phonodb/phonodb/learners/fsa"
)

// Words without two consonants in a row, held against words of open syllables.
func Example() {
	const c, v = 0, 1
	anything := fsa.Everything(2)
	noCluster := fsa.Complement(nil, fsa.Concat(nil, anything, fsa.Word(c, c), anything), 2)
	open := fsa.Star(nil, fsa.Word(c, v))

	fmt.Println(fsa.Minimize(nil, noCluster).NumStates(), "states")
	fmt.Println(fsa.Includes(nil, noCluster, open))
	fmt.Println(fsa.Includes(nil, open, noCluster))
	// Output:
	// 2 states
	// [] true
	// [0] false
}

func ExampleWithin() {
	err := fsa.Within(1<<20, func(b *fsa.Budget) error {
		fortiethFromEnd := fsa.Concat(b, fsa.Everything(2), fsa.Word(0), fsa.Lengths(2, 39, 39))
		fsa.Minimize(b, fortiethFromEnd)
		return nil
	})
	fmt.Println(err)
	// Output: the acceptor outgrows the memory allowed
}
