// Package csharp reads C#.
//
// Every #if branch counts where the branches are whole declarations or
// statements; elsewhere only the first does. It does not see Razor, what source
// generators write, reflection, dynamic values or user-defined conversions.
package csharp

import (
	"embed"

	"github.com/diffwake/diffwake/graph/internal/lang"
)

//go:embed library
var library embed.FS

// Language is C#.
var Language = &lang.Language{
	Name:     "csharp",
	Family:   "csharp",
	Dialects: map[string]string{".cs": "cs"},
	Extract:  extract,
	Library:  lang.Library{Files: library, Pattern: "library/%s.txt", Dialect: libraryDialect},
	Rules: lang.Rules{
		IsGlobal:          isOutsideNamespace,
		NestedNamespaces:  true,
		ImplicitThis:      true,
		KindsApart:        true,
		ArityApart:        true,
		OnlyNewConstructs: true,
		Overloads:         true,
		Converts:          true,
		RootType:          "Object",
		NamedConstructors: true,
		OptInVirtual:      true,
		Extensions:        true,
		CompleteBases:     []string{"IDisposable", "IAsyncDisposable", "IEquatable", "IComparable", "IFormattable", "ICloneable"},
		IsUniversal: lang.OneOf(`ToString Equals GetHashCode GetType MemberwiseClone ReferenceEquals
			HasFlag HasValue GetValueOrDefault Deconstruct`),
		CallMember:      invoke,
		ChecksArguments: true,
	},
	NewProject:   newProject,
	IsTestFile:   isTestFile,
	TestCommands: testCommands,
}

var isOutsideNamespace = lang.OneOf("System Microsoft Windows Xunit NUnit")

const (
	libraryDialect = "library"
	indexer        = "this[]"
	invoke         = "Invoke"
)
