package golang

import (
	"path"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

// testCommands gives one command for each module.
func testCommands(tree lang.Tree, tests []lang.Test) (commands [][]string) {
	var modules []goModule
	for _, file := range tree.Named("go.mod") {
		modules = append(modules, goModule{dir: path.Dir(file)})
	}
	dirs, byModule := lang.GroupTests(tests, func(file string) string { return path.Clean(moduleAt(modules, path.Dir(file)).dir) })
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
	if run = lang.Distinct(run); !inSuite && len(run) <= lang.MaxNamedTests {
		words = append(words, "-run", anyOf(run))
	}
	if benchmarks = lang.Distinct(benchmarks); len(benchmarks) > lang.MaxNamedTests {
		words = append(words, "-bench", ".", "-benchtime", "1x")
	} else if len(benchmarks) > 0 {
		words = append(words, "-bench", anyOf(benchmarks), "-benchtime", "1x")
	}
	return append(words, lang.Distinct(packages)...)
}

func anyOf(names []string) string { return "^(" + strings.Join(names, "|") + ")$" }
