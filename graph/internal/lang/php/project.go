package php

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// A project finds classes by the namespaces that files declare. Composer's
// manifests only say which namespaces belong to dependencies.
type project struct {
	lang.Flat
	tree lang.Tree
	// prefixes are those of the project's own namespaces.
	prefixes func() []string
}

func newProject(tree lang.Tree) lang.Project {
	return project{tree: tree, prefixes: sync.OnceValue(func() []string { return ownPrefixes(tree) })}
}

type autoload struct {
	PSR4     map[string]any `json:"psr-4"`
	PSR0     map[string]any `json:"psr-0"`
	Classmap []string       `json:"classmap"`
}

// ownPrefixes gives the empty prefix unless manifests account for every namespace.
func ownPrefixes(tree lang.Tree) (prefixes []string) {
	for _, file := range tree.Named("composer.json") {
		var manifest struct {
			Main autoload `json:"autoload"`
			Dev  autoload `json:"autoload-dev"`
		}
		if !tree.Parse(file, lang.Into(json.Unmarshal, &manifest)) || len(manifest.Main.Classmap) > 0 {
			return []string{""}
		}
		for _, mapped := range []map[string]any{manifest.Main.PSR4, manifest.Main.PSR0, manifest.Dev.PSR4, manifest.Dev.PSR0} {
			for prefix := range mapped {
				prefixes = append(prefixes, prefix)
			}
		}
	}
	if len(prefixes) == 0 {
		return []string{""}
	}
	return prefixes
}

// Import finds a namespace, or an included file if spec starts with a slash.
func (p project) Import(from, spec string) lang.Module {
	if strings.HasPrefix(spec, "/") {
		file := path.Join(path.Dir(from), spec)
		if !p.tree.Exists(file) {
			return lang.Module{}
		}
		return lang.Module{Status: lang.Found, Key: "/" + file, Files: []string{file}}
	}
	m := lang.Namespace(spec)
	if !slices.ContainsFunc(p.prefixes(), func(prefix string) bool { return strings.HasPrefix(spec+`\`, prefix) }) {
		m.Status = lang.External
	}
	return m
}

// Choose keeps the declarations nearest to their user in the tree of folders.
// What tests declare, such as a stand-in for a built-in function, only tests see.
func (project) Choose(from string, candidates []lang.Candidate) []lang.Candidate {
	if !isTestFile(from) {
		candidates = slices.DeleteFunc(candidates, func(c lang.Candidate) bool {
			return isTestFile(c.Path) && c.Decl().Kind == facts.Function
		})
	}
	if len(candidates) < 2 {
		return candidates
	}
	nearness := func(c lang.Candidate) int {
		dir := from
		for dir != "." && c.Path != dir && !strings.HasPrefix(c.Path, dir+"/") {
			dir = path.Dir(dir)
		}
		if dir == "." && isTestFile(c.Path) {
			return 0
		}
		return len(dir)
	}
	best := nearness(slices.MaxFunc(candidates, func(a, b lang.Candidate) int { return nearness(a) - nearness(b) }))
	return slices.DeleteFunc(candidates, func(c lang.Candidate) bool { return nearness(c) < best })
}

// Hides keeps what is protected from files that can have no kin of its class.
func (project) Hides(from, to lang.Candidate) bool {
	d := to.Decl()
	owner := &to.File.Decls[d.Parent]
	header, _, _ := strings.Cut(d.Signature, d.Name)
	if from.Path == to.Path || owner.Is(facts.Dynamic|facts.DynamicFields) || !slices.Contains(strings.Fields(header), "protected") {
		return false
	}
	return !slices.ContainsFunc(from.File.Decls, func(user facts.Decl) bool {
		return user.Bases != 0 || user.Kind == facts.Trait || user.Kind == facts.Class && user.Is(facts.Abstract)
	})
}
