// Package version says which diffwake this is.
package version

import (
	_ "embed"
	"strings"
)

// The Action reads the same file, since its archive has no git history.
//
//go:embed VERSION
var file string

// Number returns the version, such as 0.1.0.
func Number() string { return strings.TrimSpace(file) }
