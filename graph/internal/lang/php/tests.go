package php

import (
	"slices"
	"strings"

	"github.com/diffwake/diffwake/graph/internal/facts"
	"github.com/diffwake/diffwake/graph/internal/lang"
)

// setUp is the member under which a class offers the methods that are marked to run around its tests.
const setUp = "<set-up>"

var (
	marksSetUp = lang.OneOf("before after beforeclass afterclass")
	// namesMethod are the marks of a test that name a method which runs first.
	namesMethod = lang.OneOf("dataprovider depends")
)

// A mark is a PHPUnit annotation or attribute, in lower case, with its argument.
type mark struct{ name, argument string }

func (x *extractor) marks(n node) (marks []mark) {
	for tag, text := range tags(x.comment(n)) {
		marks = append(marks, mark{strings.ToLower(tag), strings.TrimSuffix(firstWord(text), "()")})
	}
	for attribute := range attributes(n) {
		_, name := split(attribute.Child(0).Text())
		argument, _ := literal(attribute.Find("arguments").Child(0).Last())
		marks = append(marks, mark{strings.ToLower(name), argument})
	}
	return marks
}

// testRole marks the current method as a test or as set-up, and ties the two together.
func (x *extractor) testRole(id declID, n node) {
	owner, at := x.Decl(x.class.id), n.Field("name").Start()
	if owner.Is(facts.Local) || owner.Bases == 0 && owner.Kind != facts.Trait {
		return
	}
	marks := x.marks(n)
	if slices.ContainsFunc(marks, func(m mark) bool { return marksSetUp(m.name) }) {
		x.ImportIn(x.class.id, facts.Renames, setUp, x.DeclRef(id), facts.Outward, at)
	}
	visibility := n.Find("visibility_modifier").Text()
	named := strings.HasPrefix(x.Decl(id).Name, "test") || slices.ContainsFunc(marks, func(m mark) bool { return m.name == "test" })
	if !named || visibility != "" && visibility != "public" || x.Decl(id).Is(facts.Abstract) {
		return
	}
	x.Decl(id).Flags |= facts.TestCase
	runs := []string{setUp, "setUp", "tearDown", "setUpBeforeClass", "tearDownAfterClass"}
	for _, m := range marks {
		if namesMethod(m.name) && m.argument != "" {
			runs = append(runs, m.argument)
		}
	}
	for _, name := range runs {
		of := x.This(x.class.id, 0)
		if class, method, ok := strings.Cut(name, "::"); ok {
			of, name = x.absolute(class), method
		}
		x.ReferWith(facts.References, x.As(facts.AsCallee, x.Member(of, name)), at, facts.Implicit)
	}
}

// testHelper applies what an assertion proves.
func (x *extractor) testHelper(name string, arguments node) {
	if name == "assertInstanceOf" {
		x.narrowTo(arguments.Child(1).Last(), arguments.Child(0).Last().Child(0), nil)
	}
}
