// Package jsonc reads JSON with comments and trailing commas.
package jsonc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// maxBrackets bounds the nesting, on which hujson recurses without a limit of its own.
const maxBrackets = 50_000

// Standard returns plain JSON with every value on the line where it was.
func Standard(text string) ([]byte, error) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return nil, fmt.Errorf("it has more than %d brackets", maxBrackets)
	}
	// A comment must end in a line break.
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	return standard, nil
}
