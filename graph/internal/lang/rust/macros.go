package rust

import (
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// maxMacroDepth bounds how often the same text is parsed again.
const maxMacroDepth = 8

var (
	// isOpaqueMacro lists the macros whose arguments are not code of this file.
	isOpaqueMacro = lang.OneOf("cfg! stringify! quote! quote_spanned! parse_quote! parse_quote_spanned! include! include_str! include_bytes! env! option_env!")
	diverges      = lang.OneOf("panic! todo! unimplemented! unreachable! bail!")
)

// A form is the code to put around a fragment, and the way down to it from the function's body.
type form struct {
	before, after string
	depth         int
}

var (
	asList       = form{"fn f(){[", "\n]}", 1}
	asStatements = form{"fn f(){", "\n}", 0}
	asMatch      = form{"fn f(){match ", "\n=>0}}", 1}
)

// fragment parses text that starts at an offset of the file, and reads it if it has no error.
func (e *extractor) fragment(text string, at int, f form, read func(node)) bool {
	if e.macroDepth >= maxMacroDepth {
		return false
	}
	tree, err := fragments.Parse(f.before + text + f.after)
	if err != nil || len(tree.Errors()) > 0 {
		return false
	}
	n := tree.Root().Child(0).Field("body")
	for range f.depth {
		n = n.Child(0)
	}
	outer := e.shift
	e.shift = at - len(f.before)
	e.macroDepth++
	read(n)
	e.macroDepth--
	e.shift = outer
	return true
}

// inside returns a token tree's text without its brackets, and where that starts.
func (e *extractor) inside(tokens node) (text string, at int) {
	if text = tokens.Text(); len(text) < 2 {
		return "", 0
	}
	return text[1 : len(text)-1], e.at(tokens) + 1
}

// invoked records the use of a macro. Macros have names of their own, which end in "!".
func (e *extractor) invoked(n node) string {
	path := lastName(n.Field("macro"))
	name := nameOf(path) + "!"
	if !isPlainMacro(name) && !isOpaqueMacro(name) {
		flags := facts.RefFlags(0)
		if n.Field("macro").Kind() != "identifier" {
			flags = facts.Doubtful // it is found by its last name alone
		}
		e.ReferWith(facts.Calls, e.Call(e.Name(name), facts.Uncounted), e.at(path), flags)
	}
	return name
}

// Refer excuses the names whose absence a macro may explain: those that its body
// takes from the place of its use, and single words among its arguments.
func (e *extractor) Refer(relation facts.Relation, to expr, at int) expr {
	var flags facts.RefFlags
	root := e.Named(to)
	for e.inRules && e.Expr(root).A != facts.Unknown {
		root = e.Expr(root).A
	}
	if e.Expr(root).Op == facts.OpName && (e.inRules || e.RefFlags&facts.Doubtful != 0 && relation == facts.References) {
		flags = facts.Excused
	}
	return e.ReferWith(relation, to, at, flags)
}

func (e *extractor) doubtfully(read func()) { e.Flagged(facts.Doubtful, read) }

func (e *extractor) macro(n node) expr {
	name, tokens := e.invoked(n), n.Find("token_tree")
	var values []expr
	switch {
	case isOpaqueMacro(name):
	case name == "matches!" || name == "assert_matches!":
		e.matches(tokens)
	case isPlainMacro(name):
		values = e.tokens(tokens)
	default:
		e.doubtfully(func() { e.tokens(tokens) })
	}
	switch {
	case name == "vec!":
		return e.Builtin("Vec", e.element(values))
	case name == "try!":
		return e.Part(e.element(values), unwrapped, -1, 0)
	case name == "format!":
		return e.Instance(e.Name("String"))
	case diverges(name):
		return e.Nothing()
	}
	return facts.Unknown
}

// matches reads "value, pattern" as a match with one arm.
func (e *extractor) matches(tokens node) {
	text, at := e.inside(tokens)
	if comma := tokens.Find(","); comma.Exists() {
		split := e.at(comma) - at
		arm := strings.TrimRight(text[split+1:], ", \t\n")
		if e.fragment(text[:split]+"{"+arm, at, asMatch, func(n node) { e.value(n) }) {
			return
		}
	}
	e.doubtfully(func() { e.tokens(tokens) })
}

// tokens reads a token tree as expressions, else as statements, else piece by piece.
func (e *extractor) tokens(tokens node) (values []expr) {
	if !mentionsName(tokens) {
		return nil
	}
	text, at := e.inside(tokens)
	if !tokens.Has("=>") && (e.fragment(text, at, asList, func(n node) { values = e.values(n) }) ||
		e.fragment(text, at, asStatements, func(n node) { e.block(n) })) {
		return values
	}
	e.doubtfully(func() { e.pieces(tokens) })
	return nil
}

func mentionsName(tokens node) bool {
	for n := range tokens.Descendants() {
		if n.Kind() == "identifier" {
			return true
		}
	}
	return false
}

// pieces reads the calls that stand between a token tree's separators.
func (e *extractor) pieces(tokens node) {
	text, at := e.inside(tokens)
	start := 0
	var nested []node
	flush := func(end int) {
		if len(nested) > 0 && (end-start == len(text) || !e.fragment(text[start:end], at+start, asList, func(n node) { e.values(n) })) {
			for _, inner := range nested {
				e.tokens(inner)
			}
		}
		nested = nil
	}
	for n := range tokens.All() {
		switch n.Kind() {
		case "token_tree":
			nested = append(nested, n)
		case ",", ";", "=>", "=", ":":
			flush(e.at(n) - at)
			start = e.at(n) - at + len(n.Text())
		}
	}
	flush(len(text))
}

// itemMacro reads a macro that stands where items do.
func (e *extractor) itemMacro(n node, in holder) {
	tokens := n.Find("token_tree")
	if first := tokens.Child(0); strings.HasSuffix(n.Field("macro").Text(), "test") && first.Kind() == "identifier" && tokens.Has(",") && !in.member {
		// By convention, some_test!(name, ...) makes a test of that name.
		header := facts.Range{Start: e.at(n), End: e.rangeOf(first).End}
		d := facts.Decl{Name: nameOf(first), Kind: facts.Function, Flags: facts.TestCase | facts.Unlisted, Signature: n.Field("macro").Text() + "!(" + first.Text() + ")"}
		id := e.DeclareIn(in.id, d, facts.Span{Whole: e.rangeOf(n), Header: header, Name: e.at(first)})
		e.within(id, func() {
			e.Bind(d.Name, facts.Unknown)
			e.macro(n)
		})
		return
	}
	e.invoked(n)
	if e.wrappedItems(tokens, in) {
		return
	}
	if in.member {
		e.expanded[e.Decl(in.id).Name] = true
	} else {
		e.File.Open = true
	}
	for word := range tokens.OfKind("identifier") {
		e.expanded[word.Text()] = true
	}
	e.doubtfully(func() { e.tokens(tokens) })
}

// wrappedItems declares the items that a macro is given, directly or in the branches of a cfg_if!.
func (e *extractor) wrappedItems(tokens node, in holder) (found bool) {
	text, at := e.inside(tokens)
	if strings.HasPrefix(strings.TrimSpace(text), "if #") {
		for branch := range tokens.Children() {
			if strings.HasPrefix(branch.Text(), "{") {
				e.wrappedItems(branch, in)
			}
		}
		return true
	}
	e.fragment(text, at, asStatements, func(body node) {
		for n := range body.Children() {
			found = found || isItem(n.Kind()) || strings.HasSuffix(n.Text(), "}") && (n.Kind() == "macro_invocation" || n.Child(0).Kind() == "macro_invocation")
		}
		if found {
			e.items(body, in)
		}
	})
	return found
}

func (e *extractor) macroRules(n node, a attributes, in holder) {
	if a.has("macro_export") {
		in.flags |= facts.Exported
	}
	id := e.declare(n, n.Field("name").Next(), facts.Macro, a, in)
	e.Decl(id).Name += "!"
	outer := e.inRules
	e.inRules = true
	e.within(id, func() {
		for rule := range n.Children() {
			if body := rule.Field("right"); body.Exists() {
				e.doubtfully(func() { e.fragment(withoutVariables(body), e.at(body)+1, asStatements, func(n node) { e.block(n) }) })
			}
		}
	})
	e.inRules = outer
}

// withoutVariables turns a rule's body into plain code of the same length:
// $name becomes _name, and a repetition stands once.
func withoutVariables(body node) string {
	text := []byte(body.Text())
	for n := range body.Descendants() {
		at := n.Start() - body.Start()
		switch {
		case n.Text() == "$crate":
			text[at] = ' '
		case n.Kind() == "metavariable":
			text[at] = '_'
		case n.Kind() == "token_repetition":
			end := n.End() - body.Start()
			for _, i := range []int{at, at + strings.IndexByte(n.Text(), '('), at + strings.LastIndexByte(n.Text(), ')'), end - 1} {
				text[max(i, at)] = ' '
			}
		}
	}
	if len(text) < 2 {
		return ""
	}
	return string(text[1 : len(text)-1])
}
