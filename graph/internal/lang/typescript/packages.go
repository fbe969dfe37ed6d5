package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

// A manifest is a package.json.
type manifest struct {
	dir string
	// members are the patterns of the workspace's packages, if it is the root of one.
	members []string

	Name                                 string
	Source, Types, Typings, Module, Main string
	Exports, Workspaces                  any
	Imports                              map[string]any
	Scripts                              map[string]string

	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
}

func (p *project) manifestIn(dir string) *manifest {
	return p.manifests.Get(dir, func() *manifest {
		file := path.Join(dir, "package.json")
		if !p.tree.Exists(file) {
			return nil
		}
		m := &manifest{dir: dir}
		decode(p.tree.Read(file), m)
		if nested, ok := m.Workspaces.(map[string]any); ok {
			m.Workspaces = nested["packages"]
		}
		m.members = targetsOf(m.Workspaces)
		for _, name := range []string{"pnpm-workspace.yaml", "lerna.json"} {
			var workspace struct{ Packages []string }
			if file := path.Join(dir, name); p.tree.Exists(file) && yaml.Unmarshal([]byte(p.tree.Read(file)), &workspace) == nil {
				m.members = append(m.members, workspace.Packages...)
			}
		}
		return m
	})
}

// manifestsAbove returns the manifests from a folder upwards.
func (p *project) manifestsAbove(dir string) (manifests []*manifest) {
	for _, above := range ancestors(dir) {
		if m := p.manifestIn(above); m != nil {
			manifests = append(manifests, m)
		}
	}
	return manifests
}

func (p *project) manifestAbove(dir string) *manifest {
	if manifests := p.manifestsAbove(dir); len(manifests) > 0 {
		return manifests[0]
	}
	return nil
}

// dependency returns the version of a package that a manifest asks for.
func (m *manifest) dependency(name string) (version string, ok bool) {
	for _, group := range []map[string]string{m.Dependencies, m.DevDependencies, m.PeerDependencies, m.OptionalDependencies} {
		if version, ok = group[name]; ok {
			return version, true
		}
	}
	return "", false
}

func (m *manifest) hasMember(dir string) (member bool) {
	for _, pattern := range m.members {
		pattern, negated := strings.CutPrefix(pattern, "!")
		if doublestar.MatchUnvalidated(path.Join(m.dir, pattern), dir) {
			member = !negated
		}
	}
	return member
}

func (p *project) findPackages() map[string][]*manifest {
	packages := map[string][]*manifest{}
	for _, file := range p.tree.Named("package.json") {
		if m := p.manifestIn(path.Dir(file)); m != nil && m.Name != "" {
			packages[m.Name] = append(packages[m.Name], m)
		}
	}
	return packages
}

// ownPackage finds the package of the repository that a name means in a folder.
// A namesake that nothing links, such as a test's sample, is not it.
func (p *project) ownPackage(dir, name string) *manifest {
	above := p.manifestsAbove(dir)
	published := false
	for _, m := range above {
		version, declared := m.dependency(name)
		switch protocol, target, _ := strings.Cut(version, ":"); {
		case m.Name == name && !published && !declared:
			return m
		case protocol == "file" || protocol == "link" || protocol == "portal":
			return p.manifestIn(path.Join(m.dir, target))
		case protocol == "npm":
			return nil
		case declared && protocol != "workspace":
			published = true
		}
	}
	for _, root := range above {
		for _, m := range p.packages()[name] {
			if root.hasMember(m.dir) {
				return m
			}
		}
	}
	return nil
}

// splitPackage splits "@scope/name/part" into "@scope/name" and "./part".
func splitPackage(spec string) (name, subpath string) {
	parts, length := strings.Split(spec, "/"), 1
	if strings.HasPrefix(spec, "@") {
		length = min(2, len(parts))
	}
	name = strings.Join(parts[:length], "/")
	return name, "." + spec[len(name):]
}

func (p *project) bare(key importKey) lang.Module {
	name, subpath := splitPackage(key.spec)
	outside := lang.Module{Status: lang.External, Key: key.spec}
	if strings.Contains(name, ":") || isNodeModule(name) {
		return outside
	}
	if m := p.ownPackage(key.dir, name); m != nil {
		return p.inPackage(m, subpath, key)
	}
	for _, m := range p.manifestsAbove(key.dir) {
		version, declared := m.dependency(name)
		if _, typed := m.dependency("@types/" + name); typed || declared && !strings.HasPrefix(version, "workspace:") {
			return outside
		}
	}
	return lang.Module{Status: lang.Missing, Key: key.spec}
}

var isNodeModule = lang.OneOf(`
	assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns
	domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring
	readline repl stream string_decoder timers tls tty url util v8 vm wasi worker_threads zlib`)

func (p *project) inPackage(m *manifest, subpath string, key importKey) lang.Module {
	targets := exported(m.Exports, subpath)
	var file string
	switch {
	case subpath == ".":
		file = p.firstTarget(m, targets, key.typed)
		if file == "" || !isTyped(file) {
			if entry := p.entry(m, key.typed); file == "" || isTyped(entry) && !isDeclarationFile(entry) {
				file = entry
			}
		}
	case m.Exports == nil:
		file = p.firstTarget(m, []string{subpath, path.Join("src", subpath)}, key.typed)
	default:
		file = p.firstTarget(m, targets, key.typed)
	}
	if file != "" {
		return lang.FileModule(file)
	}
	if subpath == "." || slices.ContainsFunc(targets, isBuilt) || p.isGenerated(path.Join(m.dir, subpath)) {
		return lang.Module{Key: key.spec} // A build may make it from anything.
	}
	return lang.Module{Status: lang.Missing, Key: key.spec}
}

// entry returns the source of a package's main module.
func (p *project) entry(m *manifest, typed bool) string {
	targets := []string{m.Source, m.Types, m.Typings, m.Module, m.Main}
	if !typed {
		targets = []string{m.Source, m.Module, m.Main, m.Types, m.Typings}
	}
	targets = slices.DeleteFunc(targets, func(target string) bool { return path.Clean(target) == "." })
	if at := slices.IndexFunc(targets, isBuilt); at >= 0 {
		// A bundle's name says little, and a later target may only load the bundle.
		targets = slices.Insert(targets, at+1, "src/index")
	}
	for _, target := range append(targets, "index", "src/index") {
		if file := p.sourceOf(m, target, typed); file != "" {
			return file
		}
		for _, stem := range []string{target, target + "/index"} {
			if file := p.withExtension(path.Join(m.dir, stem), typed); file != "" {
				return file
			}
		}
	}
	return ""
}

func (p *project) firstTarget(m *manifest, targets []string, typed bool) string {
	for _, target := range targets {
		if file := p.sourceOf(m, target, typed); file != "" {
			return file
		}
	}
	if !typed {
		slices.SortStableFunc(targets, func(a, b string) int { return btoi(isDeclarationFile(a)) - btoi(isDeclarationFile(b)) })
	}
	for _, target := range targets {
		if file := p.file(path.Join(m.dir, target), typed); file != "" {
			return file
		}
	}
	return ""
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

var isOutputFolder = lang.OneOf("dist build out lib es esm cjs mjs umd types typings")

func isBuilt(target string) bool {
	first, _, nested := strings.Cut(path.Clean(target), "/")
	return nested && isOutputFolder(first)
}

// sourceOf maps a package's built file, such as dist/esm/a.js, to src/a.ts.
func (p *project) sourceOf(m *manifest, target string, typed bool) string {
	built := path.Join(m.dir, target)
	stem := built
	if extension := path.Ext(stem); strings.Contains(extension, "js") || strings.Contains(extension, "ts") {
		stem = strings.TrimSuffix(strings.TrimSuffix(stem, extension), ".d")
	}
	var stems []string
	for _, c := range p.configsIn(m.dir) {
		if rest, ok := strings.CutPrefix(stem, c.outDir+"/"); ok && c.outDir != "" && c.rootDir != "" {
			stems = append(stems, path.Join(c.rootDir, rest))
		}
	}
	// A folder such as lib may hold the sources themselves.
	if rest := strings.TrimPrefix(stem, m.dir+"/"); !p.tree.Exists(built) || strings.HasPrefix(rest, "dist/") {
		for isBuilt(rest) {
			_, rest, _ = strings.Cut(rest, "/")
			stems = append(stems, path.Join(m.dir, "src", rest))
		}
	}
	for _, stem := range stems {
		for _, candidate := range []string{stem, stem + "/index"} {
			if file := p.withExtension(candidate, typed); file != "" {
				return file
			}
		}
	}
	return ""
}

// subpathImport follows the "imports" of the nearest package.
func (p *project) subpathImport(key importKey) lang.Module {
	if m := p.manifestAbove(key.dir); m != nil {
		targets := mapped(m.Imports, key.spec)
		if file := p.firstTarget(m, slices.DeleteFunc(slices.Clone(targets), isBare), key.typed); file != "" {
			return lang.FileModule(file)
		}
		if at := slices.IndexFunc(targets, isBare); at >= 0 {
			key.spec = targets[at]
			return p.bare(key)
		}
	}
	return lang.Module{Status: lang.Missing, Key: path.Join(key.dir, key.spec)}
}

func isBare(spec string) bool { return !isRelative(spec) }

// exported returns the targets that "exports" gives a subpath.
func exported(exports any, subpath string) []string {
	if entries, ok := exports.(map[string]any); ok {
		for key := range entries {
			if strings.HasPrefix(key, ".") {
				return mapped(entries, subpath)
			}
		}
	}
	if subpath != "." {
		return nil
	}
	return targetsOf(exports)
}

func mapped(entries map[string]any, spec string) []string {
	value, star, _ := bestMatch(entries, spec)
	targets := targetsOf(value)
	for i := range targets {
		targets[i] = strings.ReplaceAll(targets[i], "*", star)
	}
	return targets
}

// targetsOf returns the strings in a JSON value. Which conditions hold is not
// known, so all are taken, the usual ones first.
func targetsOf(value any) (targets []string) {
	switch value := value.(type) {
	case string:
		return []string{value}
	case []any:
		for _, item := range value {
			targets = append(targets, targetsOf(item)...)
		}
	case map[string]any:
		usual := []string{"source", "types", "import", "default", "require", "node"}
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(value)), func(key string) bool { return slices.Contains(usual, key) })
		for _, condition := range append(usual, others...) {
			targets = append(targets, targetsOf(value[condition])...)
		}
	}
	return targets
}
