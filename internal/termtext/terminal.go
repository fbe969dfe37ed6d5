package termtext

import (
	"io"
	"os"
	"runtime"
	"strconv"

	"golang.org/x/term"
)

// Terminal says what the output can show. The zero value is plain text with
// lines of any length, which suits a pipe.
type Terminal struct {
	Width int
	Color bool
}

// Detect inspects w and the environment. COLUMNS overrides the width. Colour
// needs a terminal that is not TERM=dumb, and an empty NO_COLOR.
func Detect(w io.Writer, getenv func(string) string) Terminal {
	var t Terminal
	if IsTerminal(w) {
		t.Color = wantsColor(getenv, runtime.GOOS)
		if width, _, err := term.GetSize(int(w.(*os.File).Fd())); err == nil {
			t.Width = width
		}
	}
	if columns, err := strconv.Atoi(getenv("COLUMNS")); err == nil && columns > 0 {
		t.Width = columns
	}
	return t
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

func wantsColor(getenv func(string) string, goos string) bool {
	if getenv("NO_COLOR") != "" || getenv("TERM") == "dumb" {
		return false
	}
	// The old Windows console, which sets neither, prints escapes as they are.
	return goos != "windows" || getenv("WT_SESSION") != "" || getenv("TERM") != ""
}

// Style is a look for text. The zero value is the terminal's own.
type Style string

// The styles, as SGR parameters.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "1;31"
	Green  Style = "1;32"
	Yellow Style = "1;33"
	Cyan   Style = "36"
)

const reset = "\x1b[0m"

func (t Terminal) paint(style Style, s string) string {
	if !t.Color || style == Plain || s == "" {
		return s
	}
	return "\x1b[" + string(style) + "m" + s + reset
}
