package fsa

import (
	"os"
	"syscall"
	"unsafe"
)

const hugePage = 2 << 20

// preferHugePages asks for a large array that is not yet touched to be kept in huge pages. Most systems give them only
// on request, and they halve the cost of both filling an array and reading it at random.
func preferHugePages(array unsafe.Pointer, bytes int) {
	if bytes >= 2*hugePage && uintptr(array)%uintptr(os.Getpagesize()) == 0 {
		_ = syscall.Madvise(unsafe.Slice((*byte)(array), bytes), syscall.MADV_HUGEPAGE) // It is only advice.
	}
}
