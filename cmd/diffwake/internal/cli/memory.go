package cli

import (
	"os"
	"runtime/debug"
)

// A run is short and keeps most of what it allocates, so collecting as often
// as a server would costs a sixth of its time and frees little.
const (
	collectAtPercent = 400
	softMemoryLimit  = 850 << 20
)

func tuneMemory() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(collectAtPercent)
		debug.SetMemoryLimit(softMemoryLimit)
		preferHugePages()
	}
}
