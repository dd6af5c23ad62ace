package snapshot

import (
	_ "embed"
	"path"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"cozy-diagnose/internal/read"
	"cozy-diagnose/internal/source"
)

//go:embed fields.yaml
var fieldsYAML []byte

// rule is one node of fields.yaml: a treatment, or the fields to copy.
type rule struct {
	treatment string
	fields    []field
	// others are those of a lone *.
	others  rules
	matches read.Memo
}

type field struct {
	pattern string
	rule    *rule
}

var allowList = sync.OnceValue(func() *rule {
	var root yaml.Node
	if err := yaml.Unmarshal(fieldsYAML, &root); err != nil {
		panic(err) // the file is part of the program
	}
	return ruleOf(root.Content[0])
})

func ruleOf(node *yaml.Node) *rule {
	if node.Alias != nil {
		node = node.Alias
	}
	r := &rule{treatment: node.Value}
	for i := 0; i < len(node.Content); i += 2 {
		below := ruleOf(node.Content[i+1])
		for pattern := range strings.FieldsSeq(node.Content[i].Value) {
			if pattern == "*" {
				r.others = append(r.others, below)
			} else {
				r.fields = append(r.fields, field{pattern, below})
			}
		}
	}
	return r
}

// rules are all that apply to one value.
type rules []*rule

// of returns the rules for one field. A lone * is for the fields that nothing else names.
func (all rules) of(name string) rules {
	var named, others rules
	for _, r := range all {
		named, others = append(named, r.matching(name)...), append(others, r.others...)
	}
	if len(named) > 0 {
		return named
	}
	return others
}

// matching remembers its answers, since a fleet has millions of fields and few names.
func (r *rule) matching(name string) rules {
	return read.Cached(&r.matches, name, func() (named rules) {
		for _, f := range r.fields {
			if matches, _ := path.Match(f.pattern, name); matches {
				named = append(named, f.rule)
			}
		}
		return named
	})
}

// copyValue returns what the rules allow of a decoded JSON value, or nil. parent has the rules of the map around it.
func (c *copier) copyValue(value any, applying, parent rules) any {
	if len(applying) == 0 || applying[0].treatment == "drop" {
		return nil
	}
	treatment := applying[0].treatment
	// In a status, one name can be a string in one kind, and a map or a number in another.
	anyType := treatment == "deeper" || treatment == "word" || treatment == "text"
	switch value := value.(type) {
	case map[string]any:
		if anyType {
			applying = parent
		}
		copied := map[string]any{}
		for name, child := range value {
			// A termination message may be the end of a log, which no report prints.
			if ended, isMap := child.(map[string]any); isMap && name == "terminated" && !c.from.isImporter {
				delete(ended, "message")
			}
			if kept := c.copyValue(child, applying.of(name), applying); kept != nil {
				copied[name] = kept
			}
		}
		return copied
	case []any:
		if treatment == "flags" {
			return controllerFlags(value)
		}
		copied := make([]any, 0, len(value))
		for _, item := range value {
			if kept := c.copyValue(item, applying, parent); kept != nil {
				copied = append(copied, kept)
			}
		}
		return copied
	case string:
		return c.copyText(value, treatment)
	}
	if treatment == "keep" || anyType {
		return value
	}
	return nil
}

func (c *copier) copyText(text, treatment string) any {
	if text == stripped || text == "" && treatment != "deeper" {
		return text
	}
	// A string where a map belongs must stay a string, so that decoding it still fails.
	if treatment == "" {
		return cutValue
	}
	if treated := treatments[treatment](c, text); treated != "" {
		return treated
	}
	return nil
}

var stripped = strings.Trim(source.Stripped, `"`)
