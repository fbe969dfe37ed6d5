package facts

import "testing"

func TestBranches(t *testing.T) {
	b := NewBuilder("")
	before, one, two := b.Name("before"), b.Name("one"), b.Name("two")
	type branch = func() bool
	sets := func(value ExprID, continues bool) branch {
		return func() bool { b.Assign("x", value); return continues }
	}
	run := func(branches ...branch) bool {
		return b.Branches(len(branches), func(i int) bool { return branches[i]() })
	}
	idle := func() bool { return true }
	shadows := func() bool { b.Open(); defer b.Close(); b.Bind("x", one); return b.Assign("x", two) }
	nested := func() bool { return run(sets(one, true), sets(two, true)) }
	for name, c := range map[string]struct {
		branches  []branch
		want      ExprID
		continues bool
	}{
		"both assign":      {[]branch{sets(one, true), sets(two, true)}, b.Union(one, two), true},
		"one assigns":      {[]branch{sets(one, true), idle}, b.Union(one, before), true},
		"one returns":      {[]branch{sets(one, false), sets(two, true)}, two, true},
		"all return":       {[]branch{sets(one, false), sets(two, false)}, before, false},
		"a shadow":         {[]branch{shadows, idle}, before, true},
		"nested":           {[]branch{nested}, b.Union(one, two), true},
		"nested, returned": {[]branch{func() bool { return !nested() }, idle}, before, true},
	} {
		b.Bind("x", before)
		continues := run(c.branches...)
		if got, _ := b.Local("x"); got != c.want || continues != c.continues {
			t.Errorf("%s: x holds %d and continues is %t, want %d and %t", name, got, continues, c.want, c.continues)
		}
	}
}
