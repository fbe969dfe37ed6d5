package config

import (
	"errors"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Folders that are excluded at any depth unless include says otherwise.
var (
	excludedFolders = []string{
		"node_modules", "vendor", "dist", ".venv", ".conda", "site-packages",
		".agents", ".aider", ".claude", ".cline", ".codegraph", ".codex", ".continue",
		".cursor", ".gemini", ".kiro", ".opencode", ".roo", ".windsurf",
	}
	// These are also ordinary package names, so a file that git tracks stays in.
	outputFolders = []string{"build", "target"}
)

// Excluded reports whether the file at path, relative to the analysed folder,
// is left out. exclude beats include, which beats the default excludes.
func (c *Config) Excluded(path string, tracked bool) bool {
	return c.exclude.match(path) || excludedByDefault(path, tracked) && !c.include.match(path)
}

// PrunedFolders names the folders in which, at any depth, every untracked file
// is excluded, so that a scan need not enter them.
func (c *Config) PrunedFolders() []string {
	if len(c.include) > 0 {
		return nil
	}
	return slices.Concat(excludedFolders, outputFolders)
}

func excludedByDefault(path string, tracked bool) bool {
	for {
		folder, rest, ok := strings.Cut(path, "/")
		if !ok {
			return false
		}
		if slices.Contains(excludedFolders, folder) || !tracked && slices.Contains(outputFolders, folder) {
			return true
		}
		path = rest
	}
}

func hasPart(path, name string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return strings.EqualFold(part, name) })
}

// Bounds on one glob: matching backtracks over alternatives and **.
const (
	maxGlobBytes    = 1024
	maxAlternatives = 256
	maxDoubleStars  = 4
)

// glob is a doublestar pattern with the anchoring rules of .gitignore.
type glob struct {
	pattern     string
	anchored    bool // matches from the analysed folder, not one name at any depth
	foldersOnly bool
}

type globs []glob

func (g *globs) add(text string) error {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "!") {
		return errors.New("starts with !; negation is not supported")
	}
	// A backslash is a Windows separator; [*] matches a literal star.
	text = strings.ReplaceAll(text, `\`, "/")
	text, foldersOnly := strings.CutSuffix(text, "/")
	pattern := strings.TrimPrefix(strings.TrimPrefix(text, "./"), "/")
	switch {
	case pattern == "" || pattern == ".":
		return errors.New("names no file or folder")
	case strings.Contains(pattern, "\n") || strings.Contains(pattern, ", "):
		return errors.New("looks like several; write a list, one glob to an item (? matches a space)")
	case strings.IndexAny(pattern, "“‘") == 0:
		return errors.New("has curly quotes; use straight ones")
	case hasPart(pattern, ".."):
		return errors.New("leads out of the analysed folder")
	case len(pattern) > maxGlobBytes || strings.Count(pattern, "**") > maxDoubleStars || alternatives(pattern) > maxAlternatives:
		return errors.New("is too complex; split it into several")
	case !doublestar.ValidatePattern(pattern):
		return errors.New("has an unmatched bracket or brace")
	}
	*g = append(*g, glob{pattern: pattern, anchored: strings.Contains(text, "/"), foldersOnly: foldersOnly})
	return nil
}

// alternatives estimates, from above, how many patterns the braces stand for.
func alternatives(pattern string) int {
	total := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		total = min(total*(strings.Count(group, ",")+1), maxAlternatives+1)
	}
	return total
}

func (g globs) match(path string) bool {
	return slices.ContainsFunc(g, func(one glob) bool { return one.match(path) })
}

// match tries each folder above the file, and then the file.
func (g glob) match(path string) bool {
	for start := 0; ; {
		length := strings.IndexByte(path[start:], '/')
		isFile := length < 0
		if isFile {
			length = len(path) - start
		}
		subject := path[start : start+length]
		if g.anchored {
			subject = path[:start+length]
		}
		if isFile {
			return !g.foldersOnly && doublestar.MatchUnvalidated(g.pattern, subject)
		}
		if doublestar.MatchUnvalidated(g.pattern, subject) {
			return true
		}
		start += length + 1
	}
}
