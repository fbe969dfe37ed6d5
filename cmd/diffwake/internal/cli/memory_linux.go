package cli

import (
	"runtime"
	"syscall"
)

// hugeBytes is how much of the heap may use huge pages. None of it is touched here.
const hugeBytes = 160 << 20

// preferHugePages has the heap reserve its first addresses, marks them for huge
// pages and frees them again. In a virtual machine, as CI runners are, faulting
// the heap in by small pages takes a third of a warm run.
func preferHugePages() {
	const madviseHugePage = 14
	_ = syscall.Madvise(make([]byte, hugeBytes), madviseHugePage) // only a hint
	runtime.GC()
}
