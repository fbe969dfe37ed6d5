package python

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/syntax"
)

// block reads statements and reports whether control reaches their end.
func (x *extractor) block(n node) bool {
	continues := true
	for statement := range n.Children() {
		continues = x.statement(statement) && continues
	}
	return continues
}

func (x *extractor) statement(n node) (continues bool) {
	switch n.Kind() {
	case "expression_statement":
		return x.expressionStatement(n)
	case "return_statement":
		if n.Child(0).Exists() {
			value := x.value(n.Child(0))
			x.scope.returns = append(x.scope.returns, value)
		}
		return false
	case "raise_statement":
		x.raise(n)
		return false
	case "break_statement", "continue_statement":
		x.scope.jumps++
		return false
	case "assert_statement":
		x.children(n)
		x.assume(n.Child(0), true)
		return n.Child(0).Kind() != "false"
	case "if_statement":
		return x.conditional(n)
	case "for_statement", "while_statement":
		x.loop(n)
	case "try_statement":
		return x.try(n)
	case "with_statement":
		return x.with(n)
	case "match_statement":
		return x.match(n)
	case "function_definition":
		x.function(n, n)
	case "class_definition":
		x.class(n, n)
	case "decorated_definition":
		if definition := n.Last(); definition.Kind() == "class_definition" {
			x.class(definition, n)
		} else {
			x.function(definition, n)
		}
	case "import_statement", "import_from_statement", "future_import_statement":
		x.importStatement(n)
	case "type_alias_statement":
		x.typeAlias(n)
	case "global_statement":
		x.scope.globals = appendNames(x.scope.globals, n)
	case "nonlocal_statement":
		x.scope.nonlocals = appendNames(x.scope.nonlocals, n)
	case "block", syntax.Error:
		x.block(n)
	default:
		x.value(n)
	}
	return true
}

func appendNames(names []string, statement node) []string {
	for name := range statement.Children() {
		names = append(names, name.Text())
	}
	return names
}

func (x *extractor) expressionStatement(n node) (continues bool) {
	first := n.Child(0)
	if isDocumentation(first) && !first.Next().Exists() {
		x.Ignore(n.Range())
		return true
	}
	x.children(n)
	if first.Kind() != "call" {
		return true
	}
	callee, arguments := first.Child(0), first.Last()
	switch callee.Text() {
	case "sys.exit", "os._exit", "pytest.fail", "pytest.skip", "self.fail", "assert_never":
		return false
	case "__all__.extend", "__all__.append":
		x.listAll(arguments.Child(0))
	case "self.assertIsInstance":
		x.narrowToClass(arguments.Child(0), x.classesIn(arguments.Child(1)), true)
	}
	return true
}

func isDocumentation(n node) bool {
	_, ok := literalText(n)
	return ok || n.Kind() == "concatenated_string" && !strings.Contains(n.Text(), "{")
}

// raise counts a bare class as the construction that it is.
func (x *extractor) raise(n node) {
	for child := range n.Children() {
		if child.Kind() == "identifier" && isClassName(child.Text()) {
			if class, local := x.lookup(child.Text()); !local {
				x.refer(facts.Calls, x.Call(class, 0), child.Start(), 0)
				continue
			}
		}
		x.value(child)
	}
}
