// Package syntax parses source with tree-sitter into flat trees that Go walks
// without further cgo calls, and turns them into the tokens that fingerprints
// are made of. It knows no language: each describes itself in a Grammar.
package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// Limits, far above what written code needs.
const (
	MaxDepth     = 4000
	MaxParseTime = 10 * time.Second
)

// Why a file has no tree.
var (
	ErrTooDeep = fmt.Errorf("it nests deeper than %d levels", MaxDepth)
	ErrTimeout = fmt.Errorf("parsing took longer than %s", MaxParseTime)
)

// A Grammar is a tree-sitter language and what its node kinds mean for
// fingerprints. Kinds named "comment" or ending in "_comment" are comments.
// It is set up on first use.
type Grammar struct {
	Language func() *sitter.Language
	// Layout kinds do not count as code, as "," and ";" never do.
	Layout []string
	// Grouping kinds count only through their content, like parentheses.
	Grouping []string
	// Atoms count with all their text, white space included, like strings.
	Atoms []string
	// Spell, if set, gives one text for all ways to write an atom, such as a
	// string without its style of quotes. An empty text does not count.
	Spell func(atom Node) string
	// Prose kinds count with their words, however they are spaced.
	Prose []string
	// Comments are further kinds that are no code and no child of anything.
	Comments []string
	// Lists are kinds whose parentheses are optional, like Python's tuples.
	Lists []string
	// Prepare may edit every source before it is parsed. Repair may edit one
	// that had errors, which is parsed again if it changed. Both work in
	// place and must leave line ends where they are. Nodes keep the original text.
	Prepare func(source []byte)
	Repair  func(broken *Tree, source []byte)

	once        sync.Once
	language    *sitter.Language
	kinds       []kind // by symbol; the last is ERROR
	fields      []string
	dense       func() unsafe.Pointer
	parsedBytes atomic.Int64
}

type kind struct {
	name string
	// named is false for punctuation, keywords and comments.
	named bool
	role  role
}

type role uint8

const (
	code role = iota
	comment
	layout
	grouping
	atom
	prose
	list
)

func (g *Grammar) setUp() {
	g.language = g.Language()
	g.dense = sync.OnceValue(func() unsafe.Pointer { return denseLanguage(g.language) })
	roles := map[string]role{",": layout, ";": layout}
	for r, names := range map[role][]string{layout: g.Layout, grouping: g.Grouping, atom: g.Atoms, prose: g.Prose, comment: g.Comments, list: g.Lists} {
		for _, name := range names {
			roles[name] = r
		}
	}
	g.kinds = make([]kind, g.language.SymbolCount(), g.language.SymbolCount()+1)
	for symbol := 1; symbol < len(g.kinds); symbol++ {
		name := g.language.SymbolName(sitter.Symbol(symbol))
		k := kind{name, g.language.SymbolType(sitter.Symbol(symbol)) == sitter.SymbolTypeRegular, roles[name]}
		if k.named && (k.role == comment || name == "comment" || strings.HasSuffix(name, "_comment")) {
			k.named, k.role = false, comment
		}
		g.kinds[symbol] = k
	}
	g.kinds = append(g.kinds, kind{name: Error, named: true})
	g.fields = []string{""}
	for name := g.language.FieldName(1); name != ""; name = g.language.FieldName(len(g.fields)) {
		g.fields = append(g.fields, name)
	}
}

// Extract parses source, has walk record its facts, and completes them.
func (g *Grammar) Extract(source string, walk func(b *facts.Builder, root Node)) (*facts.File, error) {
	tree, err := g.Parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.release()
	b := facts.NewBuilder(source)
	b.File.Errors = tree.errorLines()
	walk(b, tree.Root())
	return b.Finish(tree.tokens()), nil
}

// maxRepairs bounds the rounds of repair, since one fault can hide the next.
const maxRepairs = 3

// Parse returns the tree of a source text, repaired where the grammar allows.
func (g *Grammar) Parse(source string) (*Tree, error) {
	g.once.Do(g.setUp)
	var edited []byte
	parsed := unsafe.Slice(unsafe.StringData(source), len(source))
	if g.Prepare != nil {
		edited = []byte(source)
		g.Prepare(edited)
		parsed = edited
	}
	tree, err := g.parse(source, parsed)
	for round := 0; err == nil && tree.broken && g.Repair != nil && round < maxRepairs; round++ {
		if edited == nil {
			edited = []byte(source)
		}
		before := bytes.Clone(edited)
		if g.Repair(tree, edited); bytes.Equal(before, edited) {
			break
		}
		repaired, err := g.parse(source, edited)
		if errors.Is(err, ErrTimeout) {
			return nil, err
		}
		if err != nil || repaired.errorBytes() > tree.errorBytes() {
			break
		}
		tree.release()
		tree = repaired
	}
	return tree, err
}

var trees = sync.Pool{New: func() any { return new(Tree) }}

func (t *Tree) release() {
	t.source = ""
	trees.Put(t)
}

// denseAfter is how many bytes it takes for a dense parse table to pay for itself.
const denseAfter = 200 << 10

func (g *Grammar) parse(source string, parsed []byte) (*Tree, error) {
	language := nativeLanguage(g.language)
	if g.parsedBytes.Add(int64(len(parsed))) > denseAfter {
		language = g.dense()
	}
	tree := trees.Get().(*Tree)
	tree.grammar, tree.source = g, source
	if err := tree.parseInto(language, parsed); err != nil {
		return nil, err
	}
	return tree, nil
}
