package fsa

import (
	"iter"
	"math/bits"
)

// Bits is a set of small numbers, as bare machine words that can be sliced into rows and stored as they are.
type Bits []uint64

// NewBits returns an empty set with room for the numbers below n.
func NewBits(n int) Bits { return make(Bits, (n+63)/64) }

// Has reports whether i is in the set. It must be within the set's room.
func (s Bits) Has(i int) bool { return s[uint(i)/64]&(1<<(uint(i)%64)) != 0 }

// Add puts i in the set. It must be within the set's room.
func (s Bits) Add(i int) { s[uint(i)/64] |= 1 << (uint(i) % 64) }

// Len returns the number of members.
func (s Bits) Len() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the members in increasing order.
func (s Bits) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
