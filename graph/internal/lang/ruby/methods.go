package ruby

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
)

// declareMethod adds a method to the class around, with the visibility in force.
func (x *extractor) declareMethod(name string, static bool, span facts.Span) declID {
	d, parent := facts.Decl{Name: name, Kind: facts.Method, Flags: facts.Public}, x.class
	switch class := x.Decl(x.class); {
	case x.foreign:
		d.Flags, parent = facts.Unlisted, x.Current()
	case x.class == facts.Root:
		d.Kind = facts.Function
	case class.Kind == facts.Suite:
		d.Kind, d.Flags = facts.Function, 0
	case static:
		d.Flags |= facts.Static
		d.Suffix = "(self)"
	case name == initialize:
		d.Kind = facts.Constructor
	case class.Is(facts.Virtual):
		d.Flags |= facts.Static | facts.Virtual
	case strings.HasPrefix(name, "test_"):
		d.Flags |= facts.TestCase
	}
	id := x.DeclareIn(parent, d, span)
	if !x.foreign {
		x.members[memberKey{x.class, name, static}] = id
		if static == x.singleton {
			x.restrict(id, x.visibility)
		}
	}
	return id
}

// restrict applies a visibility. Private methods are not facts.Private, since
// subclasses call and override them.
func (x *extractor) restrict(id declID, visibility string) {
	switch d := x.Decl(id); visibility {
	case "private", "protected", "private_class_method":
		d.Flags &^= facts.Exported
	case "public":
		d.Flags |= facts.Exported
	case "module_function":
		d.Flags |= facts.Static | facts.Virtual
	}
}

func (x *extractor) def(n node) {
	name, object, params := n.Field("name"), n.Field("object"), n.Field("parameters")
	static := x.singleton || object.Exists()
	x.within(x.Current(), func() {
		x.foreign = x.foreign || object.Exists() && !x.namesOwnClass(object)
		id := x.declareMethod(name.Text(), static, spanOf(n, name, params))
		if x.inType() && name.Text() == "method_missing" {
			x.Decl(x.class).Flags |= facts.Dynamic
		}
		if x.inType() && isSetUp(name.Text()) && strings.Contains(x.Decl(x.class).Name, "Test") {
			x.ReferWith(facts.References, x.DeclRef(id), name.Start(), facts.Implicit)
		}
		x.gated(id, func() {
			x.become(static)
			x.function(id, params, n.Field("body"))
		})
	})
}

// function reads the parameters and body of the current declaration.
func (x *extractor) function(id declID, params, body node) {
	var results []exprID
	x.method, x.results = x.Decl(id).Name, &results
	x.Open()
	f := facts.Func{Params: x.parameters(params)}
	last := x.value(body)
	x.Close()
	f.Result = x.Deduced(x.Union(append(results, last)...))
	if !slices.ContainsFunc(f.Params, func(p exprID) bool { return x.Expr(p).Flags&(facts.KeywordOnly|facts.Keywords) != 0 }) {
		f.Flags |= facts.FoldsKeywords
	}
	x.SetValue(id, x.Func(f))
}

// parameters binds the parameters and returns them, the required ones first,
// since those take their arguments first wherever they stand.
func (x *extractor) parameters(list node) []exprID {
	var required, others []exprID
	for p := range list.Children() {
		name, initial := p.Field("name").Text(), p.Field("value")
		var flags facts.ExprFlags
		var value exprID
		if initial.Exists() {
			flags, value = facts.HasDefault, x.Union(unknown, x.value(initial))
		}
		switch p.Kind() {
		case "identifier", "destructured_parameter":
			x.bindAll(p)
			required = append(required, x.Param(p.Text(), unknown, "", facts.PositionalOnly))
			continue
		case "optional_parameter":
			flags |= facts.PositionalOnly
		case "keyword_parameter":
			flags |= facts.KeywordOnly
		case "splat_parameter", "forward_parameter":
			flags = facts.Variadic
		case "hash_splat_parameter":
			flags = facts.Keywords
		}
		x.Bind(name, value)
		if flags != 0 {
			others = append(others, x.Param(name, unknown, "", flags))
		}
	}
	return append(required, others...)
}

func (x *extractor) bindAll(pattern node) {
	for n := range pattern.Descendants() {
		if n.Kind() == "identifier" {
			x.Bind(n.Text(), unknown)
		}
	}
}

// generated declares a method that a macro's argument names.
func (x *extractor) generated(arg node, name string, f facts.Func) declID {
	id := x.declareMethod(name, x.singleton, spanOf(arg, arg))
	x.Decl(id).Signature = name
	x.SetValue(id, x.Func(f))
	return id
}

func (x *extractor) attribute(arg node, reads, writes bool) {
	name := literal(arg)
	field := x.Member(x.receiver(x.singleton), "@"+name)
	if reads {
		x.generated(arg, name, facts.Func{Result: x.Deduced(field)})
	}
	if writes {
		x.generated(arg, name+"=", facts.Func{Params: []exprID{x.Param("value", unknown, "", facts.PositionalOnly)}})
	}
}

// forwarder declares a method that passes on any arguments.
func (x *extractor) forwarder(arg node, name string) declID {
	return x.generated(arg, name, facts.Func{Params: []exprID{x.Param("args", unknown, "", facts.Variadic)}, Flags: facts.FoldsKeywords})
}

func (x *extractor) alias(whole, name, old node) {
	spelled := func(n node) string { return strings.Trim(n.Text(), `:"'`) }
	id := x.forwarder(name, spelled(name))
	x.Span(id).Whole = whole.Range()
	x.within(id, func() {
		x.become(x.singleton)
		target := x.own(spelled(old))
		if earlier, ok := x.members[memberKey{x.class, spelled(old), x.singleton}]; ok && earlier != id {
			target = x.DeclRef(earlier) // it may be defined again below
			x.SetValue(id, x.Decl(earlier).Value)
		}
		x.Refer(facts.References, target, old.Start())
	})
}
