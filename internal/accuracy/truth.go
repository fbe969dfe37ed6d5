package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"
)

// truth is what the type checker knows of a module.
type truth struct {
	root  string
	files map[string]bool
	calls map[call]bool
	// named holds the same calls without their declarations.
	named map[call]bool
}

// judges leaves out edges from files that were not compiled, and edges to
// another platform's variant of the function that is called.
func (t *truth) judges(c call) bool {
	return t.files[c.from.path] && (t.files[c.to.path] || !t.named[call{from: c.from, name: c.name}])
}

func compile(ctx context.Context, dir string) (*truth, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	// Checking dependencies from source spares building them.
	config := &packages.Config{Context: ctx, Dir: root, Tests: true, Mode: packages.LoadAllSyntax}
	loaded, err := packages.Load(config, "./...")
	if err != nil {
		return nil, err
	}
	t := &truth{root: root, files: map[string]bool{}, calls: map[call]bool{}, named: map[call]bool{}}
	for _, p := range loaded {
		if len(p.Errors) > 0 {
			return nil, fmt.Errorf("%s does not compile: %w", p.ID, p.Errors[0])
		}
		for _, file := range p.Syntax {
			t.addFile(p, file)
		}
	}
	if len(t.files) == 0 {
		return nil, fmt.Errorf("%s has no Go packages", dir)
	}
	return t, nil
}

func (t *truth) addFile(p *packages.Package, file *ast.File) {
	start, ok := t.place(p.Fset, file.Package)
	if !ok || t.files[start.path] {
		return
	}
	t.files[start.path] = true
	for node := range ast.Preorder(file) {
		expr, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		callee, ok := typeutil.Callee(p.TypesInfo, expr).(*types.Func)
		if !ok {
			continue
		}
		from, _ := t.place(p.Fset, namePosition(expr.Fun))
		if to, ok := t.place(p.Fset, callee.Pos()); ok {
			t.calls[call{from, to, callee.Name()}] = true
			t.named[call{from: from, name: callee.Name()}] = true
		}
	}
}

// place reports false outside the module. Line directives are ignored, except
// those that lead back from cgo's output.
func (t *truth) place(files *token.FileSet, pos token.Pos) (place, bool) {
	for _, adjusted := range []bool{false, true} {
		position := files.PositionFor(pos, adjusted)
		if path, ok := within(t.root, position.Filename); ok {
			return place{path, position.Line}, true
		}
	}
	return place{}, false
}

func namePosition(callee ast.Expr) token.Pos {
	switch e := ast.Unparen(callee).(type) {
	case *ast.SelectorExpr:
		return e.Sel.Pos()
	case *ast.IndexExpr:
		return namePosition(e.X)
	case *ast.IndexListExpr:
		return namePosition(e.X)
	default:
		return e.Pos()
	}
}

func within(root, name string) (string, bool) {
	path, err := filepath.Rel(root, name)
	return filepath.ToSlash(path), err == nil && filepath.IsLocal(path)
}
