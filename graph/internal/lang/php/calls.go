package php

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

var (
	// probes ask whether something exists.
	probes = lang.OneOf(`isset empty defined class_exists interface_exists trait_exists enum_exists function_exists
		method_exists property_exists is_callable`)
	readsArguments = lang.OneOf("func_get_args func_get_arg func_num_args")
)

func (x *extractor) arguments(list node) (args []exprID) {
	for argument := range list.Children() {
		switch value, name := x.value(argument.Last()), argument.Field("name"); {
		case name.Exists():
			args = append(args, x.Keyword(name.Text(), value))
		case argument.Has("variadic_unpacking"):
			args = append(args, x.Spread(unknown, 0), x.Spread(unknown, facts.Keywords))
		default:
			args = append(args, value)
		}
	}
	return args
}

// call reads the arguments and records the call, whose name is at an offset.
func (x *extractor) call(callee exprID, flags facts.ExprFlags, arguments node, at int) exprID {
	if arguments.Has("variadic_placeholder") { // f(...) makes a closure
		callee = x.As(facts.AsCallee, callee)
		return x.Refer(facts.References, callee, at)
	}
	args := x.arguments(arguments)
	x.Refer(facts.Calls, x.Call(callee, flags, args...), at)
	return x.Call(callee, flags|facts.Uncounted, make([]exprID, min(len(args), 1))...)
}

// indirect reads the call of a value, which names no function.
func (x *extractor) indirect(callee exprID, flags facts.ExprFlags, arguments node) exprID {
	x.arguments(arguments)
	return x.Call(x.Deduced(callee), flags, unknown)
}

func (x *extractor) functionCall(n node) (result exprID) {
	function, arguments := n.Field("function"), n.Field("arguments")
	if kind := function.Kind(); kind != "name" && kind != "qualified_name" {
		return x.indirect(x.value(function), 0, arguments)
	}
	name := strings.TrimPrefix(function.Text(), `\`)
	switch {
	case probes(name):
		x.Flagged(facts.Excused, func() { x.arguments(arguments) })
		return unknown
	case name == "assert":
		x.arguments(arguments)
		x.narrow(arguments.Child(0).Last(), true, nil)
		return unknown
	case name == "define":
		if constant, ok := literal(arguments.Child(0).Last()); ok && x.Current() == facts.Root && x.namespace == "" {
			key := arguments.Child(0)
			id := x.declareGlobal(n.Parent(), facts.Decl{Name: constant, Kind: facts.Constant, Signature: constant}, spanOf(n, key, key.End()))
			defer x.Enter(x.Enter(id))
		}
	case readsArguments(name):
		x.body.readsArguments = true
	case strings.HasSuffix(strings.TrimRight(x.source[:n.Start()], " "), "new"): // see repair
		return x.call(x.className(function.Text()), facts.New, arguments, function.Start())
	}
	return x.call(x.free(function.Text()), 0, arguments, function.Start())
}

func (x *extractor) methodCall(n node, receiver exprID) exprID {
	name, arguments := n.Field("name"), n.Field("arguments")
	if name.Kind() != "name" {
		x.value(name)
		return x.indirect(unknown, 0, arguments)
	}
	result := x.call(x.Member(receiver, name.Text()), 0, arguments, name.Start())
	x.testHelper(name.Text(), arguments)
	return result
}

func (x *extractor) creation(n node) exprID {
	arguments := n.Find("arguments")
	if members := n.Find("declaration_list"); members.Exists() {
		id := x.DeclareHidden("", facts.Class)
		x.call(x.DeclRef(id), facts.New, arguments, n.Start())
		x.classBody(id, n, members)
		return x.Instance(x.DeclRef(id))
	}
	class, isName := x.classAt(n.Child(0))
	if !isName {
		return x.indirect(class, facts.New, arguments)
	}
	x.call(class, facts.New, arguments, n.Child(0).Start())
	return x.namedType(n.Child(0).Text())
}

// include records a file whose path is written as __DIR__ and a string.
func (x *extractor) include(n node) {
	path := n.Child(0)
	if path.Kind() == "parenthesized_expression" {
		path = path.Child(0)
	}
	if rest, ok := literal(path.Field("right")); ok && path.Field("left").Text() == "__DIR__" && rest[0] == '/' {
		x.Refer(facts.Imports, x.Module(rest, 0), path.Start())
	} else {
		x.value(path)
	}
}
