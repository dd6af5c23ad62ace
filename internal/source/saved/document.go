package saved

import (
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// fields is a JSON object whose values are left as they are.
type fields map[string]jsontext.Value

// text returns a field's string, or nothing if it is not one.
func (f fields) text(key string) string {
	if f[key].Kind() != '"' {
		return ""
	}
	text, _ := jsontext.AppendUnquote(nil, f[key]) // validated when it was read
	return string(text)
}

func quoted(text string) jsontext.Value {
	value, _ := jsontext.AppendQuote(nil, text) // invalid UTF-8 is replaced, as kubectl's JSON does
	return value
}

// child returns a field's own fields. It is not ok if the field is there and is neither a map nor null.
func (f fields) child(key string) (child fields, ok bool) {
	ok = f[key] == nil || json.Unmarshal(f[key], &child) == nil
	return child, ok
}

// document is one object or one List.
type document struct {
	line   int
	fields fields
	// hasItems is set when the items were read one by one, and so are not among the fields.
	hasItems bool
	items    []item
	// isBare is set for a sequence of objects with no List around it.
	isBare bool
}

type item struct {
	line  int
	value jsontext.Value
}

func newDocument(line int) *document { return &document{line: line, fields: fields{}} }

func documentOf(value jsontext.Value, line int) (*document, error) {
	if depthOf(value) > MaxDepth {
		return nil, tooDeep(line)
	}
	doc := newDocument(line)
	if value.Kind() != '{' || json.Unmarshal(value, &doc.fields) != nil {
		return nil, unrecognised.at(line, "this is not a Kubernetes object")
	}
	return doc, nil
}

func (d *document) has(key string) bool {
	return d.fields[key] != nil || key == "items" && d.hasItems
}

func (d *document) isList() bool {
	return d.has("items") || d.fields.text("kind") == "List"
}

func (d *document) isIndex() bool {
	return d.fields.text("kind") == IndexKind && strings.HasPrefix(d.fields.text("apiVersion"), ownGroup+"/")
}

// isOtherDocument reports whether the document has an apiVersion and a kind, but is not stored in a cluster.
func (d *document) isOtherDocument() bool {
	group, _, _ := strings.Cut(d.fields.text("apiVersion"), "/")
	return group == ownGroup || group == "kustomize.config.k8s.io" || group == "troubleshoot.sh" && !d.has("metadata")
}

// itemType is the type of the items of a typed list, such as a SecretList. Any other List gives no kind.
func (d *document) itemType() reference {
	return reference{APIVersion: d.fields.text("apiVersion"), Kind: strings.TrimSuffix(d.fields.text("kind"), "List")}
}

func (d *document) objects() ([]*object, error) {
	for _, value := range d.fields {
		if depthOf(value) >= MaxDepth {
			return nil, tooDeep(d.line)
		}
	}
	if d.isList() {
		return d.listObjects(false)
	}
	if d.isOtherDocument() {
		return nil, otherDocument.at(d.line, "this is a report or a tool's configuration, not the output of kubectl get -o yaml")
	}
	single, err := newObject(d.fields, d.line)
	return []*object{single}, err
}

// listObjects also unpacks one level of nested Lists, which jq makes when it joins files.
func (d *document) listObjects(isItem bool) ([]*object, error) {
	if err := d.checkWhole(); err != nil {
		return nil, err
	}
	items := d.items
	if !d.hasItems {
		var values []jsontext.Value
		if json.Unmarshal(d.fields["items"], &values) != nil {
			return nil, cutShort(d.line, "it has no items")
		}
		for _, value := range values {
			items = append(items, item{line: d.line, value: value})
		}
	}
	objects := make([]*object, 0, len(items))
	for i, next := range items {
		items[i].value = nil // so that the List is never in memory twice
		inner, err := documentOf(next.value, next.line)
		if err != nil {
			return nil, err
		}
		d.setItemType(inner.fields)
		if inner.isList() {
			if isItem {
				return nil, damaged.at(next.line, "Lists are nested more than two deep")
			}
			nested, err := inner.listObjects(true)
			if err != nil {
				return nil, err
			}
			objects = append(objects, nested...)
			continue
		}
		single, err := newObject(inner.fields, next.line)
		if err != nil {
			return nil, err
		}
		single.inList = true
		objects = append(objects, single)
	}
	return objects, nil
}

// setItemType gives an item of a typed list the type that the API server leaves out.
func (d *document) setItemType(item fields) {
	kind := d.itemType().Kind
	if kind == "" {
		return
	}
	if item.text("kind") == "" {
		item["kind"] = quoted(kind)
	}
	if item.text("apiVersion") == "" {
		item["apiVersion"] = d.fields["apiVersion"]
	}
}

// checkWhole detects a truncated List. kubectl writes the kind after the items. Text appended after a truncation joins
// the last line, so that a key is lost or garbled.
func (d *document) checkWhole() error {
	if d.isBare {
		return nil
	}
	if d.fields["apiVersion"] == nil && d.fields["kind"] == nil {
		return unrecognised.at(d.line, "these items have no apiVersion or kind: the List was cut short, or is not from kubectl")
	}
	if !strings.HasSuffix(d.fields.text("kind"), "List") {
		return cutShort(d.line, `"kind: List" does not follow its items`)
	}
	if d.fields.text("apiVersion") == "" {
		return cutShort(d.line, "it has no apiVersion")
	}
	for key := range d.fields {
		if key != "apiVersion" && key != "items" && key != "kind" && key != "metadata" {
			return cutShort(d.line, "it has a field that no List has")
		}
	}
	metadata, ok := d.fields.child("metadata")
	if !ok || !isListMetadata(metadata) {
		return cutShort(d.line, "its metadata is incomplete")
	}
	if metadata.text("continue") != "" {
		return cutShort(d.line, "metadata.continue shows that it is one page of several")
	}
	return nil
}

func isListMetadata(metadata fields) bool {
	if version := metadata["resourceVersion"]; version != nil {
		return version.Kind() == '"' || version.Kind() == '0'
	}
	for key := range metadata {
		if key != "continue" && key != "remainingItemCount" && key != "selfLink" {
			return false
		}
	}
	return true
}

func depthOf(value jsontext.Value) int {
	depth, deepest := 0, 0
	for i := 0; i < len(value); i++ {
		switch value[i] {
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			depth--
		case '"':
			for i++; value[i] != '"'; i++ {
				if value[i] == '\\' {
					i++
				}
			}
		}
	}
	return deepest
}
