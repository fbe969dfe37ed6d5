package golang

import (
	"path"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

// maxNamedTests is how many tests a command names before it runs whole packages instead.
const maxNamedTests = 40

// testCommands gives one command for each module.
func testCommands(tree lang.Tree, tests []lang.Test) (commands [][]string) {
	var modules []goModule
	for _, file := range tree.Named("go.mod") {
		modules = append(modules, goModule{dir: path.Dir(file)})
	}
	var dirs []string
	byModule := map[string][]lang.Test{}
	for _, test := range tests {
		dir := path.Clean(moduleAt(modules, path.Dir(test.Path)).dir)
		if byModule[dir] == nil {
			dirs = append(dirs, dir)
		}
		byModule[dir] = append(byModule[dir], test)
	}
	for _, dir := range dirs {
		commands = append(commands, testCommand(dir, byModule[dir]))
	}
	return commands
}

func testCommand(moduleDir string, tests []lang.Test) []string {
	var packages, run, benchmarks []string
	inSuite := false
	for _, test := range tests {
		rest, _ := within(path.Dir(test.Path), moduleDir)
		if rest = path.Clean(rest); rest != "." {
			rest = "./" + rest
		}
		packages = append(packages, rest)
		switch name := test.Names[0]; {
		case len(test.Names) > 1:
			inSuite = true // only its runner knows a suite's name
		case strings.HasPrefix(name, "Benchmark"):
			benchmarks = append(benchmarks, name)
		default:
			run = append(run, name)
		}
	}
	words := []string{"go", "test"}
	if moduleDir != "." {
		words = append(words, "-C", "./"+moduleDir)
	}
	if run = distinct(run); !inSuite && len(run) <= maxNamedTests {
		words = append(words, "-run", anyOf(run))
	}
	if benchmarks = distinct(benchmarks); len(benchmarks) > maxNamedTests {
		words = append(words, "-bench", ".", "-benchtime", "1x")
	} else if len(benchmarks) > 0 {
		words = append(words, "-bench", anyOf(benchmarks), "-benchtime", "1x")
	}
	return append(words, distinct(packages)...)
}

func distinct(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}

func anyOf(names []string) string { return "^(" + strings.Join(names, "|") + ")$" }
