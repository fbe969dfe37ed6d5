package report

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"io"
	"slices"
)

//go:embed schema.json
var schema string

// Schema returns the JSON Schema (draft 2020-12) of what [Report.WriteJSON] writes.
func Schema() []byte { return []byte(schema) }

// WriteJSON writes r as indented JSON, with its lists in the order given.
func (r *Report) WriteJSON(w io.Writer) error {
	data, err := r.encode("  ")
	if err != nil {
		return err
	}
	// CI runners obey "##[" anywhere in a line of a log. In JSON "##" can
	// only be inside a string, where the escape decodes to the same text.
	_, err = w.Write(bytes.ReplaceAll(data, []byte("##"), []byte(`#\u0023`)))
	return err
}

// MarshalJSON keeps lists from being null when a report is part of other JSON.
func (r Report) MarshalJSON() ([]byte, error) { return r.encode("") }

// wireReport is a Report without its MarshalJSON method.
type wireReport Report

func (r *Report) encode(indent string) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", indent)
	err := enc.Encode(r.wire())
	return buf.Bytes(), err
}

// wire returns a copy of r that has a version and no nil list.
func (r *Report) wire() *wireReport {
	w := wireReport(*r)
	if w.SchemaVersion == 0 {
		w.SchemaVersion = SchemaVersion
	}
	w.Files = orEmpty(w.Files)
	w.Changes = orEmpty(w.Changes)
	w.OmittedSubjects = orEmpty(w.OmittedSubjects)
	w.Findings = orEmpty(w.Findings)
	w.TestCommands = orEmpty(w.TestCommands)
	w.Knowledge = orEmpty(w.Knowledge)
	w.Diagnostics = orEmpty(w.Diagnostics)
	w.Subjects = orEmpty(slices.Clone(w.Subjects))
	for i := range w.Subjects {
		s := &w.Subjects[i]
		s.Via, s.Callers.Items, s.Impact.Items = orEmpty(s.Via), orEmpty(s.Callers.Items), orEmpty(s.Impact.Items)
	}
	w.Tests = orEmpty(slices.Clone(w.Tests))
	for i := range w.Tests {
		w.Tests[i].Via = orEmpty(w.Tests[i].Via)
	}
	return &w
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
