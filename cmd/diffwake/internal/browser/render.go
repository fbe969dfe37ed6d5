package browser

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/diffwake/diffwake/cmd/diffwake/internal/query"
	"github.com/diffwake/diffwake/graph"
	"github.com/diffwake/diffwake/internal/web"
)

//go:embed pages
var pages embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":     func() template.CSS { return template.CSS(web.Style) },
		"link":      link,
		"place":     place,
		"label":     query.Label,
		"highlight": highlight,
		"markdown":  markdown,
		"picture":   picture,
		"tree":      tree,
		"shares":    shares,
		"bySymbol":  bySymbol,
		"lines":     func(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") },
		"list":      func(items ...any) []any { return items },
	}).ParseFS(pages, "pages/*.html"))
})

// link makes a URL from a path and pairs of names and values. Empty values are left out.
func link(path string, pairs ...any) string {
	values := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if value := fmt.Sprint(pair[1]); value != "" {
			values.Set(fmt.Sprint(pair[0]), value)
		}
	}
	return strings.TrimSuffix(path+"?"+values.Encode(), "?")
}

// place leads to a line of a symbol.
func place(id string, line int) string {
	return link("/symbol", "id", id, "line", line) + fmt.Sprint("#L", line)
}

// markdown leaves out raw HTML and dangerous links, as goldmark does by default.
func markdown(text string) (template.HTML, error) {
	var out bytes.Buffer
	err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(text), &out)
	return template.HTML(out.String()), err
}

func picture(t *query.Traversal) template.HTML {
	nodes := make([]web.Node, len(t.Items))
	for i, item := range t.Items {
		nodes[i] = web.Node{
			ID: item.Symbol.ID, Parent: item.Parent, Label: query.Label(item.Symbol), Depth: item.Depth,
			Inferred: item.Confidence != graph.Exact, Href: link("/symbol", "id", item.Symbol.ID),
		}
	}
	return template.HTML(web.Picture(query.Label(t.Target), nodes))
}

// A branch is a reached symbol with those reached through it. Referrer is the symbol whose line it is.
type branch struct {
	query.Reached
	Referrer string
	Below    []*branch
}

func tree(items []query.Reached, forward bool) (top []*branch) {
	byID := map[string]*branch{}
	for _, item := range items {
		b := &branch{Reached: item, Referrer: item.Symbol.ID}
		if forward {
			b.Referrer = item.Parent
		}
		if byID[item.Symbol.ID] = b; item.Depth > 1 && byID[item.Parent] != nil {
			byID[item.Parent].Below = append(byID[item.Parent].Below, b)
		} else {
			top = append(top, b)
		}
	}
	return top
}

type share struct {
	Name           string
	Count, Percent int
}

// shares sorts a distribution, and scales it to its largest part.
func shares(distribution any) (parts []share) {
	counts, _ := distribution.(map[string]int)
	if languages, ok := distribution.(map[string]*query.Counts); ok {
		counts = map[string]int{}
		for name, language := range languages {
			counts[name] = language.Symbols
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, share{Name: name, Count: counts[name]})
	}
	slices.SortStableFunc(parts, func(a, b share) int { return b.Count - a.Count })
	for i := range parts {
		parts[i].Percent = 100 * parts[i].Count / max(parts[0].Count, 1)
	}
	return parts
}

// bySymbol gathers each symbol's lines, so that a list names it once.
func bySymbol(items []query.Neighbour) (rows [][]query.Neighbour) {
	for _, item := range items {
		at := slices.IndexFunc(rows, func(row []query.Neighbour) bool { return row[0].Symbol.ID == item.Symbol.ID })
		if at < 0 {
			at, rows = len(rows), append(rows, nil)
		}
		rows[at] = append(rows[at], item)
	}
	return rows
}
