// Package atomicfile replaces files in one step, so that no reader and no
// interrupt meets half of one. A symbolic link is replaced, not written through.
package atomicfile

import (
	"crypto/rand"
	"os"
)

// Write does not sync: it is for files that can be made again.
func Write(name string, data []byte) error {
	temporary := name + "-" + rand.Text()[:8] + ".tmp"
	err := os.WriteFile(temporary, data, 0o644)
	if err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		_ = os.Remove(temporary)
	}
	return err
}
