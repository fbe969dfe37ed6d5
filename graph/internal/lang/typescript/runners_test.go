package typescript

import (
	"strings"
	"testing"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

// texts is as much of a lang.Tree as choosing a runner needs.
type texts struct {
	lang.Tree
	files map[string]string
}

func (t texts) Exists(path string) bool { _, ok := t.files[path]; return ok }
func (t texts) Parse(file string, parse func(string) error) bool {
	return t.Exists(file) && parse(t.files[file]) == nil
}

func (t texts) Read(path string) string { return t.files[path] }

func TestTestCommands(t *testing.T) {
	for _, c := range []struct {
		name  string
		files map[string]string
		tests string
		want  string
	}{
		{
			"each file once",
			map[string]string{"package.json": `{"devDependencies": {"vitest": "3"}}`},
			"a.test.ts a.test.ts b/c.test.ts",
			"npx vitest run a.test.ts b/c.test.ts",
		},
		{
			"the script beats a dependency",
			map[string]string{"package.json": `{"scripts": {"test": "tsc && mocha -R dot"}, "devDependencies": {"jest": "29"}}`},
			"test/a.js",
			"npx mocha test/a.js",
		},
		{
			"an import beats the script",
			map[string]string{"package.json": `{"scripts": {"test": "jest"}}`, "b.test.js": `import test from "node:test"`},
			"a.test.js b.test.js",
			"npx jest --runTestsByPath a.test.js; node --test b.test.js",
		},
		{
			"a package with a runner of its own",
			map[string]string{
				"package.json":     `{"devDependencies": {"vitest": "3"}}`,
				"api/package.json": `{"devDependencies": {"jest": "29"}}`,
				"web/package.json": `{}`,
			},
			"api/a.test.ts web/b.test.ts",
			"env -C ./api npx jest --runTestsByPath a.test.ts; npx vitest run web/b.test.ts",
		},
		{
			"an unknown runner",
			map[string]string{"package.json": `{"scripts": {"test": "./check.sh"}}`},
			"a.test.js",
			"npm test -- a.test.js",
		},
		{"a name like a flag", nil, "--watch.test.js", "node --test ./--watch.test.js"},
	} {
		var tests []lang.Test
		for path := range strings.FieldsSeq(c.tests) {
			tests = append(tests, lang.Test{Path: path})
		}
		var lines []string
		for _, command := range testCommands(texts{files: c.files}, tests) {
			lines = append(lines, strings.Join(command, " "))
		}
		if got := strings.Join(lines, "; "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestIsTestFile(t *testing.T) {
	for path, want := range map[string]bool{
		"src/cart.test.ts":        true,
		"src/cart.spec.tsx":       true,
		"src/cart.e2e-spec.ts":    true,
		"src/cart_test.ts":        true,
		"src/__tests__/cart.js":   true,
		"test/cart.js":            true,
		"src/latest.ts":           false,
		"src/contest/cart.ts":     false,
		"src/openapi/spec.ts":     false,
		"src/openapi/spec/v3.ts":  false,
		"spec/cart.js":            true,
		"src/test-runner/main.ts": false,
	} {
		if got := isTestFile(path); got != want {
			t.Errorf("isTestFile(%q) = %v", path, got)
		}
	}
}
