// Package text turns a source file's bytes into UTF-8 with LF line ends, keeping
// every line's number. It cannot tell one legacy encoding from another unless
// the file names it.
package text

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
)

// Why bytes are not text.
var (
	ErrBinary      = errors.New("it holds binary data")
	ErrUndecodable = errors.New("it is not UTF-8 or UTF-16 and declares no other known encoding")
	ErrLFSPointer  = errors.New("git holds only a Git LFS pointer to it")
)

// sniffBytes is how far git, too, looks for the zero byte that marks binary data.
const sniffBytes = 8000

// Decode returns the text of a file. Unless strict, a few bytes that are not
// UTF-8 are taken for Windows-1252, as compilers that allow them do in effect.
func Decode(data []byte, strict bool) (string, error) {
	if bytes.HasPrefix(data, []byte("version https://git-lfs.github.com/spec/")) {
		return "", ErrLFSPointer
	}
	if wide := wideEncoding(data); wide != nil {
		decoded, err := wide.NewDecoder().Bytes(data)
		if err != nil || bytes.ContainsRune(decoded, utf8.RuneError) {
			return "", ErrUndecodable
		}
		data = decoded
	}
	if isBinary(data) {
		return "", ErrBinary
	}
	data = bytes.TrimPrefix(data, []byte("\xef\xbb\xbf"))
	if !utf8.Valid(data) {
		legacy := declaredEncoding(data)
		if legacy == nil && !strict && mostlyASCII(data) {
			legacy = charmap.Windows1252
		}
		if legacy == nil {
			return "", ErrUndecodable
		}
		var err error
		if data, err = legacy.NewDecoder().Bytes(data); err != nil {
			return "", ErrUndecodable
		}
	}
	return withLF(string(data)), nil
}

// isBinary lets a stray zero byte pass, which a string literal may hold.
func isBinary(data []byte) bool {
	start := data[:min(len(data), sniffBytes)]
	zeros := bytes.Count(start, []byte{0})
	return zeros > 0 && (zeros*200 > len(start) || !utf8.Valid(data))
}

func wideEncoding(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case asciiAtEveryOther(data, 0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case asciiAtEveryOther(data, 1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// asciiAtEveryOther recognises the start of UTF-16 that has no byte-order mark.
func asciiAtEveryOther(data []byte, low int) bool {
	const sample = 8
	if len(data) < sample || len(data)%2 != 0 {
		return false
	}
	for i := 0; i < sample; i += 2 {
		if c := data[i+low]; data[i+1-low] != 0 || c < '\t' || c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// declaredEncoding reads a "coding: name" comment in the first two lines.
func declaredEncoding(data []byte) encoding.Encoding {
	lines := bytes.SplitN(data, []byte("\n"), 3)
	for _, line := range lines[:min(2, len(lines))] {
		_, rest, ok := strings.Cut(string(line), "coding")
		if !ok || !strings.ContainsAny(rest[:min(1, len(rest))], ":=") {
			continue
		}
		for name := range strings.FieldsSeq(strings.ToLower(rest[1:])) {
			for _, spelling := range []string{name, strings.ReplaceAll(name, "_", "-"), strings.NewReplacer("-", "", "_", "").Replace(name)} {
				if found, err := htmlindex.Get(spelling); err == nil && found != unicode.UTF8 {
					return found
				}
			}
		}
	}
	return nil
}

func mostlyASCII(data []byte) bool {
	high := 0
	for _, c := range data {
		if c >= utf8.RuneSelf {
			high++
		}
	}
	return high*3 < len(data)
}

func withLF(s string) string {
	switch {
	case !strings.Contains(s, "\r"):
		return s
	case !strings.Contains(s, "\n"):
		return strings.ReplaceAll(s, "\r", "\n")
	}
	return strings.ReplaceAll(s, "\r\n", "\n")
}
