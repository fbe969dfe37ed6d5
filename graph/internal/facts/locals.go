package facts

import "slices"

// Locals tracks the local variables in reach and what each holds.
type Locals struct {
	variables []variable
	newest    map[string]int
	blocks    []int
	// assignments lets Branches take back what one alternative did.
	assignments []assignment
	branching   int
	union       func(...ExprID) ExprID
}

type variable struct {
	name    string
	value   ExprID
	shadows int // one more than the index of the variable that it hides
}

type assignment struct {
	variable int
	value    ExprID
}

// Open starts a block.
func (l *Locals) Open() { l.blocks = append(l.blocks, len(l.variables)) }

// Close ends the innermost block and forgets its variables.
func (l *Locals) Close() {
	first := l.blocks[len(l.blocks)-1]
	l.blocks = l.blocks[:len(l.blocks)-1]
	for _, v := range slices.Backward(l.variables[first:]) {
		l.newest[v.name] = v.shadows
	}
	l.variables = l.variables[:first]
	if l.branching > 0 {
		l.assignments = slices.DeleteFunc(l.assignments, func(a assignment) bool { return a.variable >= first })
	}
}

// Bind declares a variable in the innermost block, hiding any other of its name.
func (l *Locals) Bind(name string, value ExprID) {
	if l.newest == nil {
		l.newest = map[string]int{}
	}
	l.variables = append(l.variables, variable{name, value, l.newest[name]})
	l.newest[name] = len(l.variables)
}

// Local returns what a variable holds, and whether the name is a local at all.
func (l *Locals) Local(name string) (ExprID, bool) {
	if at := l.newest[name]; at > 0 {
		return l.variables[at-1].value, true
	}
	return Unknown, false
}

// IsLocal reports whether a variable of the name is in reach.
func (l *Locals) IsLocal(name string) bool { return l.newest[name] > 0 }

// InBlock reports whether the innermost block declares the name.
func (l *Locals) InBlock(name string) bool {
	return len(l.blocks) > 0 && l.newest[name] > l.blocks[len(l.blocks)-1]
}

// Assign changes what a variable holds from here on. It reports whether the
// name is a local.
func (l *Locals) Assign(name string, value ExprID) bool {
	at := l.newest[name]
	if at > 0 {
		l.set(at-1, value)
	}
	return at > 0
}

func (l *Locals) set(at int, value ExprID) {
	if l.branching > 0 {
		l.assignments = append(l.assignments, assignment{at, l.variables[at].value})
	}
	l.variables[at].value = value
}

// Branches runs count alternatives, each from the same state. An alternative
// returns whether control reaches its end. Afterwards a variable holds the
// union of what those that do left in it. Branches reports whether any does.
func (l *Locals) Branches(count int, alternative func(i int) (continues bool)) bool {
	type outcome struct {
		variable int
		values   []ExprID
	}
	var outcomes []outcome
	positions := map[int]int{}
	continuing := 0
	for i := range count {
		continues, left := l.tentatively(func() bool { return alternative(i) })
		if !continues {
			continue
		}
		continuing++
		for _, a := range left {
			if _, ok := positions[a.variable]; !ok {
				positions[a.variable] = len(outcomes)
				outcomes = append(outcomes, outcome{variable: a.variable})
			}
			o := &outcomes[positions[a.variable]]
			o.values = append(o.values, a.value)
		}
	}
	for _, o := range outcomes {
		if len(o.values) < continuing {
			o.values = append(o.values, l.variables[o.variable].value)
		}
		l.set(o.variable, l.union(o.values...))
	}
	return continuing > 0
}

// Isolate runs code whose assignments do not last, such as a closure's body.
func (l *Locals) Isolate(run func()) {
	l.tentatively(func() bool { run(); return false })
}

// tentatively runs code, undoes its assignments and returns their final values.
func (l *Locals) tentatively(run func() bool) (continues bool, left []assignment) {
	outer := l.assignments
	l.assignments = nil
	l.branching++
	continues = run()
	l.branching--
	if continues && len(l.assignments) > 0 {
		seen := map[int]bool{}
		for _, a := range l.assignments {
			if !seen[a.variable] {
				seen[a.variable] = true
				left = append(left, assignment{a.variable, l.variables[a.variable].value})
			}
		}
	}
	for _, a := range slices.Backward(l.assignments) {
		l.variables[a.variable].value = a.value
	}
	l.assignments = outer
	return continues, left
}
