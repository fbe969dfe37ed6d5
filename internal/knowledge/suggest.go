package knowledge

import (
	"path"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph"
	"github.com/diffwake/diffwake/internal/nearest"
)

// Suggest returns the likely new target of a link whose symbol or file is
// missing, or "". It is only ever a suggestion: the user relinks.
func (c Code) Suggest(link Link) string {
	file, name := c.split(link.Symbol)
	if name == "" {
		return c.suggestFile(file, link.FileHash)
	}
	if c.Graph == nil {
		return ""
	}
	name, _, _ = strings.Cut(name, "~")
	name, _, _ = strings.Cut(name, "(")
	bare := name[strings.LastIndexByte(name, '.')+1:]
	neighbours, namesakes := c.Graph.Nodes(file), c.Graph.Find(name)
	// The same text under another name, or in another place.
	for _, n := range slices.Concat(neighbours, namesakes) {
		if text := declaration(c.Graph, n); !n.IsFile() && hashOf([]byte(strings.ReplaceAll(text, n.Name(), bare))) == link.SymbolHash {
			return n.ID()
		}
	}
	if len(namesakes) == 1 {
		return namesakes[0].ID()
	}
	names := make([]string, len(neighbours))
	for i, n := range neighbours {
		names[i] = n.Qualified()
	}
	if near := nearest.Words(name, names, 1); len(near) > 0 {
		return neighbours[slices.Index(names, near[0])].ID()
	}
	return ""
}

func (c Code) suggestFile(file, hash string) string {
	var namesakes []string
	for _, entry := range c.Files.Entries() {
		sameName := strings.EqualFold(path.Base(entry.Path), path.Base(file))
		if !sameName && (path.Dir(entry.Path) != path.Dir(file) || path.Ext(entry.Path) != path.Ext(file)) {
			continue
		}
		if data, err := c.Files.Read(entry.Path, maxEntryBytes); err == nil && hashOf(data) == hash {
			return entry.Path
		}
		if sameName {
			namesakes = append(namesakes, entry.Path)
		}
	}
	if len(namesakes) == 1 {
		return namesakes[0]
	}
	return ""
}

// Covers reports whether a link's state is about a top-level symbol: about it,
// one of its members, or its whole file.
func (s State) Covers(top graph.Node) bool {
	if s.Node == (graph.Node{}) {
		return s.Current != nil && s.Path == top.Path()
	}
	return s.Node.TopLevel() == top
}
