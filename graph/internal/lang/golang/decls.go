package golang

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

func (x *extractor) declare(name *ast.Ident, kind facts.Kind, whole, header facts.Range) declID {
	d := facts.Decl{Name: name.Name, Kind: kind}
	switch {
	case name.Name == "_":
		d.Flags = facts.Unlisted
	case name.IsExported():
		d.Flags = facts.Public
	}
	return x.Declare(d, facts.Span{Whole: whole, Header: header, Name: x.offset(name.Pos())})
}

func (x *extractor) function(fn *ast.FuncDecl) {
	x.Open()
	defer x.Close()
	kind, flags := facts.Function, facts.ExprFlags(0)
	var receiver *ast.Field
	if fn.Recv != nil && len(fn.Recv.List) > 0 {
		receiver, kind, flags = fn.Recv.List[0], facts.Method, facts.TakesSelf
		defer x.Enter(x.Enter(x.extension(receiver.Type)))
	}
	block := x.Current()
	whole := x.rangeOf(fn)
	whole.Start = withDirectives(x.source, whole.Start)
	id := x.declare(fn.Name, kind, whole, x.between(fn.Pos(), fn.Type.End()))
	defer x.Enter(x.Enter(id))
	if receiver == nil {
		x.Decl(id).Flags |= functionFlags(fn)
	} else {
		// Renaming the receiver changes nothing for callers.
		x.Decl(id).Signature = x.source[x.offset(fn.Pos()):x.offset(fn.Type.End())]
		x.Span(id).Header.Start = x.offset(receiver.Type.Pos())
		if strings.HasPrefix(fn.Name.Name, "Test") && fn.Type.Params.NumFields() == 0 && fn.Type.Results == nil {
			x.Decl(id).Flags |= facts.TestCase // a method of a test suite
		}
		for _, name := range receiver.Names {
			x.Bind(name.Name, x.Decl(block).Underlying)
		}
	}
	x.SetValue(id, x.signature(fn.Type, flags, true))
	x.body(fn.Body)
}

func functionFlags(fn *ast.FuncDecl) facts.Flags {
	name := fn.Name.Name
	if name == "init" {
		return facts.Unlisted
	}
	for _, prefix := range []string{"Test", "Benchmark", "Fuzz", "Example"} {
		rest, ok := strings.CutPrefix(name, prefix)
		takesRunner := fn.Type.Params.NumFields() == 1
		if next, _ := utf8.DecodeRuneInString(rest); ok && !unicode.IsLower(next) && name != "TestMain" && takesRunner != (prefix == "Example") {
			return facts.TestCase
		}
	}
	return 0
}

// extension returns the block for a receiver, and binds its type parameters.
func (x *extractor) extension(receiver ast.Expr) declID {
	named, params := splitGeneric(withoutPointer(receiver))
	name := "_"
	if ident, ok := named.(*ast.Ident); ok {
		name = ident.Name
	}
	id, known := x.extensions[name]
	if known && len(params) == 0 {
		return id
	}
	id = x.Declare(facts.Decl{Name: name, Kind: facts.Extension}, facts.Span{})
	x.extensions[name] = id
	defer x.Enter(x.Enter(id))
	args := make([]exprID, len(params))
	for i, param := range params {
		if ident, ok := param.(*ast.Ident); ok {
			// A receiver's parameters have the bounds that the type gave its own.
			declared := x.DeclareTypeParam(ident.Name)
			x.SetUnderlying(declared, x.Part(x.Instance(x.Name(name)), typeParamField(i), -1, 0))
			args[i] = x.Instance(x.DeclRef(declared))
		}
	}
	x.SetUnderlying(id, x.Instance(x.Name(name), args...))
	return id
}

// typeParamField names a hidden field that has the type of a type's parameter.
func typeParamField(position int) string { return "_param" + strconv.Itoa(position) }

func (x *extractor) group(group *ast.GenDecl) {
	grouped := group.Lparen.IsValid()
	switch {
	case group.Tok == token.IMPORT:
		x.Ignore(x.rangeOf(group))
	case x.inFunction:
	case grouped: // moving a declaration into a group or out of one is layout
		x.Ignore(x.between(group.Pos(), group.Lparen+1))
		x.Ignore(x.between(group.Rparen, group.End()))
	default:
		x.Ignore(x.between(group.Pos(), group.Pos()+1))
	}
	var repeated *ast.ValueSpec
	for position, spec := range group.Specs {
		whole := x.rangeOf(spec)
		if !grouped {
			whole.Start = x.offset(group.Pos())
		}
		whole.Start = withDirectives(x.source, whole.Start)
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			x.importSpec(spec)
		case *ast.TypeSpec:
			x.typeSpec(spec, whole)
		case *ast.ValueSpec:
			if group.Tok == token.VAR || len(spec.Values) > 0 || repeated == nil {
				repeated = spec
			}
			x.valueSpec(spec, repeated, group.Tok, position, whole)
		}
	}
}

// valueSpec declares variables or constants. A constant without a value takes that of an earlier spec.
func (x *extractor) valueSpec(spec, from *ast.ValueSpec, keyword token.Token, position int, whole facts.Range) {
	if x.inFunction {
		for i, value := range x.specValues(spec, from) {
			x.Bind(spec.Names[i].Name, value)
		}
		return
	}
	kind, header := facts.Variable, x.between(spec.Pos(), spec.Names[len(spec.Names)-1].End())
	if keyword == token.CONST {
		kind = facts.Constant
	}
	if spec.Type != nil {
		header.End = x.offset(spec.Type.End())
	}
	for i, name := range spec.Names {
		own := header
		if i < len(spec.Values) {
			if literal, ok := spec.Values[i].(*ast.FuncLit); ok && len(spec.Names) == 1 {
				own.End = x.offset(literal.Type.End())
			}
		}
		id := x.declare(name, kind, whole, own)
		x.Decl(id).Signature = keyword.String() + " " + x.source[own.Start:own.End]
		if written := x.text(from); keyword == token.CONST && (from != spec || strings.Contains(written, "iota")) {
			_, repeated, _ := strings.Cut(written, "=")
			x.Span(id).Salt = strconv.Itoa(position) + lang.Unspaced(repeated)
		}
		outer := x.Enter(id)
		x.SetValue(id, x.specValue(spec, from, i))
		x.Enter(outer)
	}
}

func (x *extractor) specValues(spec, from *ast.ValueSpec) []exprID {
	values := x.assigned(len(spec.Names), spec.Values)
	if from.Type != nil {
		declared := x.typeOf(from.Type)
		for i := range values {
			values[i] = declared
		}
	}
	return values
}

// specValue is specValues for one name, so that each owns the references in its own value.
func (x *extractor) specValue(spec, from *ast.ValueSpec, position int) exprID {
	var value exprID
	switch {
	case len(spec.Values) == len(spec.Names):
		value = x.expr(spec.Values[position])
	case len(spec.Values) > 0:
		value = x.assigned(len(spec.Names), spec.Values)[position]
	case from != spec && position < len(from.Values):
		value = x.expr(from.Values[position])
	}
	if from.Type != nil {
		return x.typeOf(from.Type)
	}
	return value
}

func (x *extractor) typeSpec(spec *ast.TypeSpec, whole facts.Range) {
	kind, header := facts.Type, x.rangeOf(spec)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		kind, header.End = facts.Struct, x.offset(t.Fields.Opening)
	case *ast.InterfaceType:
		kind, header.End = facts.Interface, x.offset(t.Methods.Opening)
	}
	if spec.Assign.IsValid() && kind == facts.Type {
		kind = facts.Alias
	}
	header.End = max(header.End, header.Start)
	id := x.declare(spec.Name, kind, whole, header)
	x.Decl(id).Signature = "type " + x.source[header.Start:header.End]
	if x.inFunction {
		x.Decl(id).Flags |= facts.Hidden
		x.Bind(spec.Name.Name, x.DeclRef(id))
	}
	defer x.End(x.Begin(id))
	params := x.typeParameters(spec.TypeParams)
	x.SetTypeParams(id, params)
	for i, param := range params {
		x.Declare(facts.Decl{Name: typeParamField(i), Kind: facts.Field, Flags: facts.Local, Value: x.Instance(param)}, facts.Span{})
	}
	switch t := spec.Type.(type) {
	case *ast.StructType:
		x.fields(id, t)
	case *ast.InterfaceType:
		x.methods(id, t)
	default:
		x.SetUnderlying(id, x.typeOf(spec.Type))
	}
}

// fields declares a struct's fields, and the positions that an unkeyed literal fills.
func (x *extractor) fields(owner declID, t *ast.StructType) {
	var bases, positions []exprID
	for _, field := range t.Fields.List {
		names := field.Names
		if len(names) == 0 {
			names = []*ast.Ident{lastName(field.Type)}
		}
		for _, name := range names {
			id := x.member(name, facts.Field, field)
			outer := x.Enter(id)
			value := x.typeOf(field.Type)
			x.SetValue(id, value)
			x.Enter(outer)
			positions = append(positions, x.Param(name.Name, unknown, x.text(field.Type), facts.PositionalOnly))
			if len(field.Names) == 0 {
				bases = append(bases, value)
				x.Refer(facts.Extends, value, x.offset(name.Pos()))
			}
		}
	}
	x.Decl(owner).Bases = x.List(bases...)
	x.SetValue(owner, x.Func(facts.Func{Params: positions}))
}

// member declares a field or an interface's method. Of several names that share
// a type, each counts only itself and the type as its code.
func (x *extractor) member(name *ast.Ident, kind facts.Kind, field *ast.Field) declID {
	id := x.declare(name, kind, x.rangeOf(field), x.rangeOf(field.Type))
	switch {
	case kind == facts.Method || len(field.Names) == 0:
		x.Span(id).Header.Start = x.offset(field.Pos())
	default:
		x.Decl(id).Signature = name.Name + " " + x.text(field.Type)
		if len(field.Names) > 1 && !x.Decl(id).Is(facts.Local) {
			x.Ignore(x.rangeOf(name))
		}
	}
	return id
}

func (x *extractor) methods(owner declID, t *ast.InterfaceType) {
	x.Decl(owner).Flags |= facts.Structural
	var bases []exprID
	for _, field := range t.Methods.List {
		signature, isMethod := field.Type.(*ast.FuncType)
		if !isMethod || len(field.Names) == 0 {
			bases = append(bases, x.typeAs(facts.Extends, field.Type))
			continue
		}
		id := x.member(field.Names[0], facts.Method, field)
		x.Decl(id).Flags |= facts.Abstract
		outer := x.Enter(id)
		x.SetValue(id, x.signature(signature, facts.TakesSelf, false))
		x.Enter(outer)
	}
	x.Decl(owner).Bases = x.List(bases...)
}
