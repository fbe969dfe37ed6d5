package bash

import (
	"cmp"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

// parse returns the statements before the first error, and the lines from there on.
func parse(source, dialect string) (*sh.File, []facts.Lines, error) {
	variant := sh.LangBash
	if dialect == batsDialect {
		variant = sh.LangBats
	}
	parser := sh.NewParser(sh.Variant(variant), sh.KeepComments(true))
	file, err := parser.Parse(shallowReader{strings.NewReader(source)}, "")
	if err != nil && dialect == batsDialect {
		source = withOneWordTitles(source)
		file, err = parser.Parse(shallowReader{strings.NewReader(source)}, "")
	}
	if err == nil || errors.Is(err, syntax.ErrTooDeep) {
		return file, nil, err
	}
	file = &sh.File{}
	for statement, err := range parser.StmtsSeq(shallowReader{strings.NewReader(source)}) {
		if err != nil {
			break
		}
		file.Stmts = append(file.Stmts, statement)
	}
	rest := source
	if n := len(file.Stmts); n > 0 {
		rest = strings.TrimLeft(source[min(rangeOf(file.Stmts[n-1]).End, len(source)):], " \t\n")
	}
	return file, []facts.Lines{{First: facts.LineAt(source, len(source)-len(rest)), Last: facts.LineAt(source, len(source))}}, nil
}

// withOneWordTitles overwrites the titles of tests, which Bats lets be any text
// and the parser wants as one word.
func withOneWordTitles(source string) string {
	var edited strings.Builder
	for line := range strings.Lines(source) {
		rest, isTest := strings.CutPrefix(strings.TrimLeft(line, " \t"), "@test ")
		if end := strings.LastIndex(rest, " {"); isTest && end > 0 {
			line = line[:len(line)-len(rest)] + strings.Repeat("x", end) + rest[end:]
		}
		edited.WriteString(line)
	}
	return edited.String()
}

// A shallowReader stops the parser, which recurses without a limit, before it exhausts the stack.
type shallowReader struct{ io.Reader }

func (r shallowReader) Read(buffer []byte) (int, error) {
	const framesPerLevel = 10
	if runtime.Callers(framesPerLevel*syntax.MaxDepth, make([]uintptr, 1)) > 0 {
		return 0, syntax.ErrTooDeep
	}
	return r.Reader.Read(buffer)
}

func startOf(n sh.Node) int { return int(n.Pos().Offset()) }

func rangeOf(n sh.Node) facts.Range {
	return facts.Range{Start: startOf(n), End: int(n.End().Offset())}
}

// tokensOf returns what counts as code: literal text as it is, where words and
// statements start, and the keywords and operators between them.
func tokensOf(source string, file *sh.File) (tokens []facts.Token) {
	add := func(offset int, text string) {
		tokens = append(tokens, facts.Token{Offset: uint32(offset), Hash: facts.HashToken(text, 0)})
	}
	covered := make([]bool, len(source))
	cover := func(n sh.Node) {
		for r := rangeOf(n); r.Start < min(r.End, len(source)); r.Start++ {
			covered[r.Start] = true
		}
	}
	for n := range sh.Preorder(file) {
		switch n := n.(type) {
		case *sh.Comment:
			cover(n)
		case *sh.Lit:
			add(startOf(n), n.Value)
			cover(n)
		case *sh.SglQuoted:
			add(startOf(n), source[startOf(n):rangeOf(n).End])
			cover(n)
		case *sh.Word:
			add(startOf(n), "<word>")
		case *sh.Stmt:
			add(startOf(n), "<statement>")
		case *sh.CaseItem:
			add(startOf(n), n.Op.String())
		}
	}
	for at := range len(source) {
		if c := source[at]; !covered[at] && c > ' ' && c != ';' && c != '\\' {
			add(at, source[at:at+1])
		}
	}
	slices.SortStableFunc(tokens, func(a, b facts.Token) int { return cmp.Compare(a.Offset, b.Offset) })
	return tokens
}
