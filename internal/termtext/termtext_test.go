package termtext

import (
	"strings"
	"testing"
)

func TestClean(t *testing.T) {
	for in, want := range map[string]string{
		"std::vec 座席 é\ufffd": "std::vec 座席 é\ufffd",
		"a\tb\r\nc":           `a b\r\nc`,
		"\x1b[2J\u009b\x7f":   `\x1b[2J\u009b\x7f`,
		"a\xffb\u202e":        `a\xffb\u202e`,
		"  ::error::x":        `  \::error::x`,
		"a ###[error]":        `a ###\[error]`,
		"##vso[task.x]":       `##vso\[task.x]`,
	} {
		if got := Clean(in); got != want || Clean(got) != want {
			t.Errorf("Clean(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestCut(t *testing.T) {
	for _, test := range []struct {
		in    string
		width int
		want  string
	}{{"abcd", 4, "abcd"}, {"abcde", 4, "abc…"}, {"座席表", 4, "座…"}, {"abcde", 0, "abcde"}, {"ab", 1, "…"}} {
		if got := Cut(test.in, test.width); got != test.want {
			t.Errorf("Cut(%q, %d) = %q, want %q", test.in, test.width, got, test.want)
		}
	}
}

func TestLine(t *testing.T) {
	for _, test := range []struct {
		term Terminal
		text Text
		want string
	}{
		{Terminal{}, Text{{Text: "one two three"}}, "one two three\n"},
		{Terminal{Width: 8}, Text{{Text: "one two three"}}, "one two\n  three\n"},
		{Terminal{Width: 6}, Text{{Text: "abcdefghij"}}, "abcd\n  efgh\n  ij\n"},
		{Terminal{Width: 1}, Text{{Text: "座席"}}, "座\n  席\n"},
		{Terminal{Width: 6}, Text{{Text: "at "}, Location("my dir/a.go", 7), {Text: ", x"}}, "at\n  my dir/a.go:7,\n  x\n"},
		{Terminal{Width: 12}, Text{{Text: "harmless ::error"}}, "harmless\n  \\::error\n"},
		{Terminal{}, Text{{Text: "#"}, {Text: "#[error]"}}, "##\\[error]\n"},
		{Terminal{Color: true}, Text{{Text: "a b", Style: Bold}, {Text: " c"}}, "\x1b[1ma b\x1b[0m c\n"},
	} {
		var got strings.Builder
		NewPrinter(&got, test.term).Line(0, test.text...)
		if got.String() != test.want {
			t.Errorf("%+v: got %q, want %q", test.text, &got, test.want)
		}
	}
}

func TestTable(t *testing.T) {
	rows := [][]Text{{{Location("a b.go", 1)}, {{Text: "one two three"}}}, {{{Text: "座席"}}, nil}}
	for width, want := range map[int]string{
		0:  "Place     Note\n─────────────────────────\na b.go:1  one two three\n座席\n",
		20: "Place     Note\n───────────────────\na b.go:1  one two\n          three\n座席\n",
		16: "a b.go:1\n  Note: one two\n    three\n座席\n",
	} {
		var got strings.Builder
		p := NewPrinter(&got, Terminal{Width: width})
		if p.Table(0, []string{"Place", "Note"}, rows); got.String() != want || p.Err() != nil {
			t.Errorf("width %d: %v, got\n%s\nwant\n%s", width, p.Err(), &got, want)
		}
	}
}

func environment(pairs map[string]string) func(string) string {
	return func(name string) string { return pairs[name] }
}

func TestDetectOnAPipe(t *testing.T) {
	for columns, want := range map[string]int{"": 0, "72": 72, "-3": 0, "wide": 0} {
		if got := Detect(new(strings.Builder), environment(map[string]string{"COLUMNS": columns})); got != (Terminal{Width: want}) {
			t.Errorf("COLUMNS=%s: got %+v", columns, got)
		}
	}
}

func TestWantsColor(t *testing.T) {
	for _, test := range []struct {
		goos, name, value string
		want              bool
	}{
		{"linux", "NO_COLOR", "", true}, {"linux", "NO_COLOR", "0", false}, {"darwin", "TERM", "dumb", false},
		{"windows", "TERM", "", false}, {"windows", "WT_SESSION", "1", true},
	} {
		if got := wantsColor(environment(map[string]string{test.name: test.value}), test.goos); got != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}
