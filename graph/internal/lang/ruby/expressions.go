package ruby

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// value records the references in any code and returns what it evaluates to.
func (x *extractor) value(n node) exprID {
	if !n.Exists() {
		return x.Nothing()
	}
	switch n.Kind() {
	case "identifier":
		return x.bare(n)
	case "call":
		return x.call(n)
	case "constant", "scope_resolution":
		return x.constant(n, facts.References)
	case "self":
		return x.self
	case "super":
		return x.super(n, x.anyArguments())
	case "nil":
		return x.Nothing()
	case "instance_variable", "class_variable":
		return x.field(n)
	case "assignment", "operator_assignment":
		return x.assignment(n)
	case "element_reference":
		return x.index(n, "[]")
	case "binary", "unary":
		return x.operation(n)
	case "body_statement", "block_body", "parenthesized_statements", "begin", "then", "else", "block", "do_block":
		return x.sequence(n)
	case "string", "array", "hash", "regex", "integer", "float", "simple_symbol", "true", "false", "range":
		x.sequence(n)
		return x.External()
	case "if", "unless", "elsif", "conditional":
		x.value(n.Field("condition"))
		return x.Union(x.perhaps(n.Field("consequence")), x.perhaps(n.Field("alternative")))
	case "if_modifier", "unless_modifier", "while_modifier", "until_modifier", "while", "until":
		x.value(n.Field("condition"))
		return x.perhaps(n.Field("body"))
	case "return":
		if result := x.value(n.Child(0).Child(0)); x.results != nil && n.Child(0).Count() == 1 {
			*x.results = append(*x.results, result)
		}
		for arg := n.Child(0).Child(1); arg.Exists(); arg = arg.Next() {
			x.value(arg)
		}
		return x.Nothing()
	}
	x.statement(n)
	return unknown
}

// statement reads code whose value is of no interest.
func (x *extractor) statement(n node) {
	switch n.Kind() {
	case "class", "module":
		x.classOrModule(n)
	case "singleton_class":
		x.singletonClass(n)
	case "method", "singleton_method":
		x.def(n)
	case "alias":
		if name := n.Field("name"); name.Kind() != "global_variable" {
			x.alias(n, name, n.Field("alias"))
		}
	case "undef":
	case "lambda":
		x.block(n, unknown)
	case "rescue":
		x.rescue(n)
	case "pair":
		if key := n.Field("key"); !n.Field("value").Exists() && key.Kind() == "hash_key_symbol" {
			x.bare(key)
		}
		x.sequence(n)
	case "for", "in_clause", "match_pattern", "test_pattern":
		x.bindPattern(n.Field("pattern"))
		fallthrough
	default:
		for child := range n.Children() {
			x.perhaps(child)
		}
	}
}

// sequence reads the children in turn and returns the value of the last statement.
func (x *extractor) sequence(n node) exprID {
	last := x.Nothing()
	for child := range n.Children() {
		switch value := x.value(child); child.Kind() {
		case "heredoc_body", "ensure", "rescue":
		default:
			last = value
		}
	}
	return last
}

func (x *extractor) perhaps(n node) exprID {
	was := x.conditional
	x.conditional = true
	value := x.value(n)
	x.conditional = was
	return value
}

// path returns a constant, and records the uses of its qualifiers.
func (x *extractor) path(n node) exprID {
	name, scope := lastName(n).Text(), n.Field("scope")
	switch {
	case n.Kind() == "constant":
		return x.Name(name)
	case !scope.Exists():
		return x.Member(x.Global(""), name)
	}
	return x.Member(x.value(scope), name)
}

func (x *extractor) constant(n node, relation facts.Relation) exprID {
	return x.Refer(relation, x.path(n), lastName(n).Start())
}

// field reads an instance or class variable, which is nil if nothing sets it.
func (x *extractor) field(n node) exprID {
	if x.self == unknown {
		return x.suiteVariable(n.Text())
	}
	member := x.Member(x.self, n.Text())
	x.ReferWith(facts.References, member, n.Start(), facts.Excused)
	return x.Deduced(member)
}

// suiteVariable is what the nearest suite that sets an instance variable has put in it so far.
func (x *extractor) suiteVariable(name string) exprID {
	for suite := x.class; suite != facts.Root && !x.foreign; suite = x.Decl(suite).Parent {
		if id, ok := x.members[memberKey{suite, name, false}]; ok {
			return x.Decl(id).Value
		}
	}
	return unknown
}

func (x *extractor) index(n node, method string, more ...exprID) exprID {
	of := x.value(n.Field("object"))
	var args []exprID
	for arg := n.Child(1); arg.Exists(); arg = arg.Next() {
		x.value(arg)
		if kind := arg.Kind(); kind == "pair" || strings.HasSuffix(kind, "_argument") {
			args = append(args, x.anyArguments()...)
		} else {
			args = append(args, unknown)
		}
	}
	return x.operator(of, method, n.Find("["), append(args, more...)...)
}

// operator records a call only on a known receiver, since guesses by such names are worthless.
func (x *extractor) operator(of exprID, name string, at node, args ...exprID) exprID {
	if of == unknown || of == x.External() {
		return unknown
	}
	return x.ReferWith(facts.Calls, x.Call(x.Member(of, name), 0, args...), at.Start(), facts.Implicit)
}

func (x *extractor) operation(n node) exprID {
	operator := n.Field("operator")
	if n.Kind() == "unary" {
		was := x.RefFlags
		if operator.Text() == "defined?" {
			x.RefFlags |= facts.Excused
		}
		x.value(n.Field("operand"))
		x.RefFlags = was
		return unknown
	}
	left, right := x.value(n.Field("left")), x.perhaps(n.Field("right"))
	switch operator.Text() {
	case "||", "or":
		return x.Union(left, right)
	case "&&", "and":
		return right
	}
	return x.operator(left, operator.Text(), operator, unknown)
}

func (x *extractor) rescue(n node) {
	var caught []exprID
	for class := range n.Field("exceptions").Children() {
		caught = append(caught, x.Instance(x.value(class)))
	}
	if variable := n.Field("variable").Child(0); variable.Kind() == "identifier" {
		x.Bind(variable.Text(), x.Deduced(x.Union(caught...)))
	}
	x.perhaps(n.Field("body"))
}
