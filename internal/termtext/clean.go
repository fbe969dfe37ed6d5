// Package termtext lays out text for a terminal or a CI log: wrapping, colour
// and tables. Everything that a [Printer] prints is cleaned first, so text
// from a repository can neither drive the terminal nor command a CI runner.
//
// Widths are estimates for emoji and other characters on which terminals differ.
package termtext

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

// Clean makes s safe to print as one line. A tab becomes a space. Other
// control characters, invalid bytes and marks that reorder text become visible
// escapes such as \x1b. Workflow commands get a backslash that disarms them.
func Clean(s string) string { return disarm(escapeControls(s)) }

func escapeControls(s string) string {
	if utf8.ValidString(s) && !strings.ContainsFunc(s, isControl) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == '\t':
			b.WriteByte(' ')
		case isControl(r), r == utf8.RuneError && size == 1:
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", s[:size]), `"`))
		default:
			b.WriteRune(r)
		}
		s = s[size:]
	}
	return b.String()
}

func isControl(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return unicode.IsControl(r)
	}
	return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// disarm breaks up what CI runners obey: "::" at the start of a line, and
// "##[" or "##vso[" anywhere in it.
func disarm(line string) string {
	if rest := strings.TrimLeftFunc(line, unicode.IsSpace); strings.HasPrefix(rest, "::") {
		line = line[:len(line)-len(rest)] + `\` + rest
	}
	line = strings.ReplaceAll(line, "##[", `##\[`)
	return strings.ReplaceAll(line, "##vso[", `##vso\[`)
}

// Width returns the number of columns that the clean text s takes.
func Width(s string) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return twwidth.Width(s)
		}
	}
	return len(s)
}

// Cut cleans s and shortens it to width columns, ending it with an ellipsis
// if anything is lost. A width below 1 means no limit.
func Cut(s string, width int) string {
	s = Clean(s)
	if width < 1 {
		return s
	}
	if _, rest := splitAt(s, width); rest == "" {
		return s
	}
	head, _ := splitAt(s, width-Width("…"))
	return head + "…"
}

// splitAt returns the longest start of s that fits width, and the rest.
func splitAt(s string, width int) (head, rest string) {
	for i, r := range s {
		if width -= Width(string(r)); width < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}
