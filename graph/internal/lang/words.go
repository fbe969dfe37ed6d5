package lang

import (
	"strings"
	"sync"
)

// OneOf returns a test for the words of a text. It is built on first use.
func OneOf(words string) func(string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
	return func(word string) bool { return set()[word] }
}
