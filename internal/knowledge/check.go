package knowledge

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph"
	"github.com/diffwake/diffwake/internal/gitrepo"
	"github.com/diffwake/diffwake/report"
)

// Reasons why a link is not unchanged.
const (
	SymbolChanged  = "symbol_changed"
	FileChanged    = "file_changed"
	SymbolMissing  = "symbol_missing"
	NeverReviewed  = "never_reviewed"
	FileMissing    = "file_missing"
	FileUnreadable = "file_unreadable"
)

// maxLinkedBytes bounds a file that a link watches.
const maxLinkedBytes = 256 << 20

// Code is the snapshot that links are checked against.
type Code struct {
	Files *gitrepo.Snapshot
	// Graph may be nil. A link to a symbol in a changed file is then unavailable.
	Graph *graph.Graph
}

// A State is how a link stands to the code.
type State struct {
	Status report.LinkStatus
	Reason string
	// Path is the link's file. Node is its symbol, if that was found.
	Path string
	Node graph.Node
	// Current is the link as a confirmation would store it, if one is possible.
	Current *Link
	// Text is the declaration's lines, or the text of a whole file, and FirstLine where they start.
	Text      string
	FirstLine int
}

func hashOf(text []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))))
}

// split separates a link's file from its symbol's name. Either may hold a '#'.
func (c Code) split(target string) (file, name string) {
	for at := range len(target) + 1 {
		if at == len(target) || target[at] == '#' {
			if _, ok := c.Files.Lookup(target[:at]); ok {
				return target[:at], strings.TrimPrefix(target[at:], "#")
			}
		}
	}
	file, name, _ = strings.Cut(target, "#")
	return file, name
}

// Check compares a link with the code.
func (c Code) Check(link Link) State {
	file, name := c.split(link.Symbol)
	s := State{Status: report.LinkUnavailable, Reason: FileUnreadable, Path: file, FirstLine: 1}
	data, err := c.Files.Read(file, maxLinkedBytes)
	if errors.Is(err, fs.ErrNotExist) {
		s.Reason = FileMissing
	}
	if err != nil {
		return s
	}
	current := Link{Symbol: link.Symbol, Scope: link.Scope, FileHash: hashOf(data)}
	if name == "" {
		if s.Current = &current; !bytes.ContainsRune(data, 0) {
			s.Text = strings.ReplaceAll(string(data), "\r\n", "\n")
		}
		return s.judged(link)
	}
	candidates, sure := c.candidates(file, name)
	if s.Node = c.pick(candidates, file+"#"+name, link.SymbolHash); s.Node != (graph.Node{}) {
		s.Text, s.FirstLine = declaration(c.Graph, s.Node), s.Node.Symbol().StartLine
		current.SymbolHash = hashOf([]byte(s.Text))
		s.Current = &current
		return s.judged(link)
	}
	switch {
	case link.FileHash == current.FileHash && !sure:
		s.Status, s.Reason = report.LinkUnchanged, ""
	case sure:
		s.Status, s.Reason = report.LinkNeedsReview, SymbolMissing
	}
	return s
}

func (s State) judged(link Link) State {
	sameFile, wholeFile := link.FileHash == s.Current.FileHash, s.Current.SymbolHash == ""
	sameSymbol := !wholeFile && link.SymbolHash == s.Current.SymbolHash
	s.Status = report.LinkNeedsReview
	switch {
	case sameFile && (link.SymbolHash == "" || wholeFile || sameSymbol), sameSymbol && link.Scope == SymbolScope:
		s.Status, s.Reason = report.LinkUnchanged, ""
	case link.FileHash == "" && (wholeFile || sameSymbol || link.SymbolHash == ""):
		s.Reason = NeverReviewed
	case sameSymbol:
		s.Reason = FileChanged
	default:
		s.Reason = SymbolChanged
	}
	return s
}

// candidates returns a file's symbols of a name, whatever their suffixes, and
// whether the file is known to have no others.
func (c Code) candidates(file, name string) (nodes []graph.Node, sure bool) {
	if c.Graph == nil {
		return nil, false
	}
	for _, n := range c.Graph.Nodes(file) {
		suffix, ok := strings.CutPrefix(name, n.Qualified())
		if ok && !n.IsFile() && (suffix == "" || strings.ContainsRune("(<~", rune(suffix[0]))) {
			nodes = append(nodes, n)
		}
	}
	indexed, _ := c.Graph.File(file)
	return nodes, indexed.Indexed && indexed.Problem == ""
}

// pick finds a stored ID among declarations of one name. The text comes first,
// since adding or removing one of them changes the suffixes of the others.
func (c Code) pick(candidates []graph.Node, id, hash string) graph.Node {
	if len(candidates) == 0 {
		return graph.Node{}
	}
	if at := slices.IndexFunc(candidates, func(n graph.Node) bool { return hashOf([]byte(declaration(c.Graph, n))) == hash }); at >= 0 {
		return candidates[at]
	}
	if found := c.Graph.Find(id); len(found) == 1 {
		return found[0]
	}
	return graph.Node{}
}

// declaration returns a symbol's lines, each with its line end.
func declaration(g *graph.Graph, n graph.Node) string {
	text, _ := g.Text(n.Path())
	lines, s := strings.Split(text, "\n"), n.Symbol()
	return strings.Join(lines[min(s.StartLine-1, len(lines)):min(s.EndLine, len(lines))], "\n") + "\n"
}
