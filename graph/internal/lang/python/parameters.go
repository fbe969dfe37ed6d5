package python

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// parameters reads those of a function. Where they have no annotation, they are
// typed by the function that it overrides or that its context expects.
func (x *extractor) parameters(f *function, list node, expected exprID) {
	var mode facts.ExprFlags
	for p := range list.Children() {
		switch p.Kind() {
		case "keyword_separator":
			mode = facts.KeywordOnly
		case "positional_separator":
			for i, id := range f.signature.Params {
				e := x.Expr(id)
				e.Flags |= facts.PositionalOnly
				f.signature.Params[i] = x.Make(e)
			}
		default:
			if x.parameter(f, p, mode, expected)&facts.Variadic != 0 {
				mode = facts.KeywordOnly
			}
		}
	}
}

func (x *extractor) parameter(f *function, p node, flags facts.ExprFlags, expected exprID) facts.ExprFlags {
	name, written, fallback := p, p.Field("type"), p.Field("value")
	for name.Exists() && name.Kind() != "identifier" {
		name = name.Child(0)
	}
	if strings.HasPrefix(p.Text(), "**") {
		flags = facts.Keywords
	} else if strings.HasPrefix(p.Text(), "*") {
		flags = facts.Variadic
	}
	receiver := f.receives && flags == 0
	if f.receives = false; receiver {
		f.locals = append(f.locals, write{name.Text(), x.receiver(f, written)})
		return flags
	}
	declared := x.annotation(written)
	value := declared
	if fallback.Exists() {
		flags |= facts.HasDefault
		if given := x.value(fallback); !written.Exists() && x.Expr(given).Op != facts.OpNothing && !isSentinel(fallback) {
			value = x.Deduced(given)
		}
	}
	if value == unknown && !written.Exists() && flags&facts.KeywordOnly == 0 {
		value = x.Deduced(x.ParamOf(expected, len(f.signature.Params)))
	}
	f.signature.Params = append(f.signature.Params, x.Param(name.Text(), declared, written.Text(), flags))
	switch {
	case flags&facts.Variadic != 0:
		value = x.Builtin("tuple", declared)
	case flags&facts.Keywords != 0:
		value = x.Builtin("dict", x.builtin("str"), declared)
	case declared != unknown:
		if f.declared == nil {
			f.declared = map[string]exprID{}
		}
		f.declared[name.Text()] = declared
	}
	f.locals = append(f.locals, write{name.Text(), value})
	return flags
}

// isSentinel reports whether a default only stands for "not given", and so says
// nothing about what callers pass.
func isSentinel(fallback node) bool {
	switch text := fallback.Text(); fallback.Kind() {
	case "false", "ellipsis":
		return true
	case "identifier":
		return strings.HasPrefix(text, "_")
	default:
		return text == "()" || text == "object()"
	}
}

// receiver returns the value of self or cls.
func (x *extractor) receiver(f *function, written node) exprID {
	self := x.This(f.class.id, 0)
	if written.Exists() {
		before := len(x.typeVariables)
		declared := x.annotation(written)
		if e := x.Expr(declared); len(x.typeVariables) > before && (e.Op == facts.OpClassOf || e.List == 0) {
			// "self: T" is the old way to write Self.
			x.Bind(x.File.Name(x.Expr(x.typeVariables[before]).Name), self)
			x.typeVariables = x.typeVariables[:before]
		} else if e.Op == facts.OpInstance && x.File.Name(x.Expr(e.A).Name) != x.Decl(f.class.id).Name {
			return declared
		}
	}
	if f.static {
		return x.This(f.class.id, facts.OnClass)
	}
	return self
}
