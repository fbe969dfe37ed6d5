// Package bash reads Bash and POSIX shell scripts, and Bats tests: their
// functions, what they source, and the scripts that they run by path.
//
// It does not see variables, commands whose name is computed, scripts found on
// the PATH, or the order in which definitions replace each other. Any command
// may be an installed program, so every finding is a warning.
package bash

import (
	"path"
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

const (
	shellDialect = "sh"
	batsDialect  = "bats"
)

// Language is Bash.
var Language = &lang.Language{
	Name:         "bash",
	Family:       "bash",
	Dialects:     map[string]string{".sh": shellDialect, ".bash": shellDialect, ".bats": batsDialect},
	Extract:      extract,
	Rules:        lang.Rules{Variants: true, OnlyWarns: true},
	NewProject:   newProject,
	IsTestFile:   isTestFile,
	TestCommands: testCommands,
}

func isTestFile(file string) bool {
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return path.Ext(file) == ".bats" || strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test") ||
		slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(dir string) bool { return dir == "test" || dir == "tests" })
}

// testCommands runs whole files. A shUnit2 file is its own runner.
func testCommands(tree lang.Tree, tests []lang.Test) (commands [][]string) {
	bats := []string{"bats"}
	for i, test := range tests {
		if i > 0 && test.Path == tests[i-1].Path {
			continue
		}
		file := test.Path
		if strings.HasPrefix(file, "-") {
			file = "./" + file
		}
		if slices.Contains(tree.Facts(test.Path).Notes, shunitNote) {
			commands = append(commands, []string{"bash", file})
		} else {
			bats = append(bats, file)
		}
	}
	if len(bats) > 1 {
		commands = append(commands, bats)
	}
	return commands
}
