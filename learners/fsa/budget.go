package fsa

import (
	"errors"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"unsafe"
)

// ErrTooLarge reports that a computation outgrew its [Budget].
var ErrTooLarge = errors.New("the acceptor outgrows the memory allowed")

// Budget bounds the memory of a computation. It exists only inside [Within]; a nil Budget sets no bound.
// It belongs to one goroutine.
type Budget struct {
	limit, spent int64
	baseline     int64 // the heap when the budget began
}

// overdraft unwinds the stack from [Budget.Spend] to [Within], so that algorithms need not pass errors along.
type overdraft struct{}

// Within runs f with a budget of so many bytes, and stops it with [ErrTooLarge] before it allocates more.
// Once f has returned, an on-demand acceptor made with the budget is no longer bound by it.
func Within(bytes int64, f func(*Budget) error) (err error) {
	b := &Budget{limit: bytes - bytes/8, baseline: heapBytes()} // An eighth is kept for the runtime.
	defer func() {
		b.limit = math.MaxInt64
		if cause := recover(); cause == (overdraft{}) {
			err = ErrTooLarge
		} else if cause != nil {
			panic(cause)
		}
	}()
	return f(b)
}

// Spend announces an allocation. Nothing is ever refunded: when the sum passes the limit, the garbage is collected
// and the sum starts again from what is really in use.
func (b *Budget) Spend(bytes int) {
	if b == nil {
		return
	}
	if b.spent += int64(bytes); b.spent <= b.limit {
		return
	}
	debug.FreeOSMemory()
	b.spent = max(0, heapBytes()-b.baseline) + int64(bytes)
	if b.spent > b.limit-b.limit/16 { // Any closer, and collections would follow each other without end.
		panic(overdraft{})
	}
}

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// Make is the built-in make, charged to b.
func Make[T any](b *Budget, n int) []T { return Grow[T](b, nil, n)[:n] }

// Grow makes room in s for n more elements, charged to b.
func Grow[T any](b *Budget, s []T, n int) []T {
	if n <= cap(s)-len(s) {
		return s
	}
	return enlarge(b, s, n)
}

func enlarge[T any](b *Budget, s []T, n int) []T {
	if uint64(len(s)+n) >= math.MaxUint32 { // States and arcs are numbered in 32 bits.
		panic(overdraft{})
	}
	size := max(len(s)+n, 2*len(s))
	var element T
	bytes := size * int(unsafe.Sizeof(element))
	b.Spend(bytes)
	larger := make([]T, 0, size)
	preferHugePages(unsafe.Pointer(unsafe.SliceData(larger)), bytes)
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

// Push is append, charged to b.
func Push[T any](b *Budget, s []T, element T) []T { return append(Grow(b, s, 1), element) }
