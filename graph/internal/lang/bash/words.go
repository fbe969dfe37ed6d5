package bash

import (
	"path"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"
)

// Marks in a spelled word. Both are characters that the shell takes for plain text.
const (
	self    = "\x01" // the path of the script itself
	unknown = "\x02" // text that is only known at run time
)

// maxSpelling stops variables that are built from each other from growing without end.
const maxSpelling = 1024

// isNamed reports whether a spelled path shows the name of its file.
func isNamed(file string) bool {
	base := path.Base(file)
	return !strings.ContainsAny(base, self+unknown) && strings.Trim(base, "./") != ""
}

// literal returns a word that has no expansion without its quotes, or else "".
func literal(word *sh.Word) string {
	text := join(word.Parts, func(sh.WordPart) string { return unknown })
	if strings.Contains(text, unknown) {
		return ""
	}
	return text
}

func join(parts []sh.WordPart, expand func(sh.WordPart) string) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *sh.Lit:
			text.WriteString(part.Value)
		case *sh.SglQuoted:
			text.WriteString(part.Value)
		case *sh.DblQuoted:
			text.WriteString(join(part.Parts, expand))
		default:
			text.WriteString(expand(part))
		}
	}
	return text.String()
}

// spell returns a word's value as far as the file shows it. It knows the usual
// ways in which a script finds its own folder.
func (x *extractor) spell(word *sh.Word) string {
	if word == nil {
		return ""
	}
	text := join(word.Parts, func(part sh.WordPart) string {
		switch part := part.(type) {
		case *sh.ParamExp:
			return x.parameter(part)
		case *sh.CmdSubst:
			if len(part.Stmts) > 0 {
				return x.output(part.Stmts[0].Cmd)
			}
		}
		return unknown
	})
	if len(text) > maxSpelling {
		return unknown
	}
	return text
}

// assigned spells a variable's new value, if that is a path or a name.
func (x *extractor) assigned(n *sh.Assign) string {
	if value := x.spell(n.Value); value != "" && !n.Append && n.Index == nil && !strings.ContainsAny(value, " \n") {
		return value
	}
	return unknown
}

func (x *extractor) parameter(p *sh.ParamExp) string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Repl != nil {
		return unknown
	}
	value := x.variable(p.Param.Value)
	switch {
	case p.Exp == nil || p.Exp.Op == sh.ErrorUnset || p.Exp.Op == sh.ErrorUnsetOrNull:
		return value
	case p.Exp.Op == sh.RemSmallSuffix && x.spell(p.Exp.Word) == "/*":
		return value + "/.."
	case p.Exp.Op == sh.DefaultUnset || p.Exp.Op == sh.DefaultUnsetOrNull:
		return value
	}
	return unknown
}

func (x *extractor) variable(name string) string {
	if value, ok := x.variables[name]; ok {
		return value
	}
	switch name {
	case "0", "BASH_SOURCE", "BATS_TEST_FILENAME":
		return self
	case "BATS_TEST_DIRNAME":
		return self + "/.."
	case "HOME", "TMPDIR", "BATS_TMPDIR", "BATS_TEST_TMPDIR":
		return "/" + name
	}
	return unknown
}

// output spells the path that a command prints. For cd, that is what the pwd after it does.
func (x *extractor) output(command sh.Command) string {
	switch c := command.(type) {
	case *sh.BinaryCmd:
		if last, ok := c.Y.Cmd.(*sh.CallExpr); ok && c.Op == sh.AndStmt && len(last.Args) > 0 && last.Args[0].Lit() == "pwd" {
			return x.output(c.X.Cmd)
		}
	case *sh.CallExpr:
		if len(c.Args) < 2 {
			return unknown
		}
		switch operand := c.Args[len(c.Args)-1]; c.Args[0].Lit() {
		case "dirname":
			return x.spell(operand) + "/.."
		case "cd", "realpath", "readlink":
			return x.spell(operand)
		}
	}
	return unknown
}
