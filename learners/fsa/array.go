package fsa

import (
	"math"
	"unsafe"
)

// Make is the built-in make, charged to b.
func Make[T any](b *Budget, n int) []T { return Grow[T](b, nil, n)[:n] }

// Grow makes room in s for n more elements, charged to b.
func Grow[T any](b *Budget, s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return enlarge(b, s, n)
}

// Push is append, charged to b.
func Push[T any](b *Budget, s []T, element T) []T { return append(Grow(b, s, 1), element) }

// populatedAhead is the most bytes of an array's spare room that are given memory before they are needed.
const populatedAhead = 8 << 20

func enlarge[T any](b *Budget, s []T, n int) []T {
	if uint64(len(s)+n) >= math.MaxUint32 { // States and arcs are numbered in 32 bits.
		panic(overdraft{b, ErrTooLarge})
	}
	size := max(len(s)+n, 2*len(s))
	var element T
	bytes := size * int(unsafe.Sizeof(element))
	b.Spend(bytes)
	larger := make([]T, 0, size)
	array := unsafe.Pointer(unsafe.SliceData(larger))
	b.watch(array, bytes)
	populate(array, min(bytes, (len(s)+n)*int(unsafe.Sizeof(element))+populatedAhead))
	return append(larger, s...)
}

// extend lengthens s with zeros until it has an element i.
func extend[T any](b *Budget, s []T, i int) []T {
	if i < len(s) {
		return s
	}
	s = Grow(b, s, i+1-len(s))
	return s[:cap(s)]
}
