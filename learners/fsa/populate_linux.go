package fsa

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// leastPopulated is the size of array from which the page faults cost far more than a system call.
const leastPopulated = 256 << 10

// populate has the system supply a new array's pages in one call, which is cheaper than a fault for each.
// Huge pages would do that too, but a virtual machine may take several times as long to find them.
func populate(array unsafe.Pointer, bytes int) {
	if bytes >= leastPopulated {
		_ = unix.Madvise(unsafe.Slice((*byte)(array), bytes), unix.MADV_POPULATE_WRITE) // Linux before 5.14 declines.
	}
}
