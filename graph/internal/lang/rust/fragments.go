package rust

// maxMacroDepth bounds how often the same text is parsed again.
const maxMacroDepth = 8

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
func (x *extractor) fragment(text string, at int, f form, read func(node)) bool {
	if x.macroDepth >= maxMacroDepth {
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
	outer := x.shift
	x.shift = at - len(f.before)
	x.macroDepth++
	read(n)
	x.macroDepth--
	x.shift = outer
	return true
}

// inside returns a token tree's text without its brackets, and where that starts.
func (x *extractor) inside(tokens node) (text string, at int) {
	if text = tokens.Text(); len(text) < 2 {
		return "", 0
	}
	return text[1 : len(text)-1], x.at(tokens) + 1
}

// tokens reads a token tree as expressions, else as statements, else piece by piece.
func (x *extractor) tokens(tokens node) (values []exprID) {
	if !mentionsName(tokens) {
		return nil
	}
	text, at := x.inside(tokens)
	if !tokens.Has("=>") && (x.fragment(text, at, asList, func(n node) { values = x.values(n) }) ||
		x.fragment(text, at, asStatements, func(n node) { x.block(n) })) {
		return values
	}
	x.doubtfully(func() { x.pieces(tokens) })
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
func (x *extractor) pieces(tokens node) {
	text, at := x.inside(tokens)
	start := 0
	var nested []node
	flush := func(end int) {
		if len(nested) > 0 && (end-start == len(text) || !x.fragment(text[start:end], at+start, asList, func(n node) { x.values(n) })) {
			for _, inner := range nested {
				x.tokens(inner)
			}
		}
		nested = nil
	}
	for n := range tokens.All() {
		switch n.Kind() {
		case "token_tree":
			nested = append(nested, n)
		case ",", ";", "=>", "=", ":":
			flush(x.at(n) - at)
			start = x.at(n) - at + len(n.Text())
		}
	}
	flush(len(text))
}
