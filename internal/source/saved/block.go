package saved

import (
	"bytes"
	"maps"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
)

var topLevelKey = regexp.MustCompile(`^["']?([\w$][\w./-]*)["']? *:(?:[ \t]|$)`)

// chunk is YAML text that can be parsed by itself.
type chunk struct {
	line int
	text []byte
}

func (c *chunk) add(line []byte) { c.text = append(append(c.text, line...), '\n') }

// blockDocument reads block-style YAML one top-level field or List item at a time. A repeated key starts the next
// document, since appended kubectl output has no "---" between.
type blockDocument struct {
	scanner *scanner
	// margin is the indentation of the whole document, as when it was pasted.
	margin int
	doc    *document
	// keys are the document's top-level keys in order.
	keys []keyAt

	pending chunk
	reading reading
	// dash is the column of the dashes in front of the items.
	dash int
}

type keyAt struct {
	name string
	line int
}

// reading says what the pending chunk is.
type reading int

const (
	readingNothing reading = iota
	readingField
	readingItemsKey
	readingItem
)

func (b *blockDocument) addLine(line []byte, number int) error {
	line = line[min(b.margin, indentOf(line)):]
	if isBlank(line) {
		b.pending.add(bytes.TrimLeft(line, "\t")) // YAML allows no tab there
		return nil
	}
	indent := indentOf(line)
	isDash := startsWithWord(line[indent:], "-")
	switch {
	case isDash && b.reading == readingNothing && len(b.keys) == 0:
		b.doc.isBare = true
		fallthrough
	case isDash && b.reading == readingItemsKey:
		b.dash, b.doc.hasItems = indent, true
		b.start(readingItem, number)
	case isDash && b.reading == readingItem && indent == b.dash:
		if err := b.flush(); err != nil {
			return err
		}
		b.start(readingItem, number)
	case b.reading != readingNothing && (indent > 0 || isDash || bytes.IndexByte([]byte("\t]}"), line[0]) >= 0):
		if b.reading == readingItemsKey {
			b.reading = readingField
		}
	default:
		return b.addTopLevel(line, number)
	}
	b.pending.add(line)
	return nil
}

func (b *blockDocument) addTopLevel(line []byte, number int) error {
	if harmless, err := isKubectlNotice(line, number); harmless || err != nil {
		b.pending.add([]byte("#")) // keeps the chunk's lines in step with the file's
		return err
	}
	if bytes.ContainsRune(line, '\r') {
		return unrecognised.at(number, "its lines end with a carriage return alone; convert them to LF or CRLF")
	}
	match := topLevelKey.FindSubmatch(line)
	// A longer key that ends in apiVersion means that output was appended to a truncated line.
	if match == nil || bytes.HasSuffix(match[1][1:], []byte("apiVersion")) {
		return strayLine(number)
	}
	if err := b.flush(); err != nil {
		return err
	}
	key := string(match[1])
	if b.doc.has(key) || b.doc.isBare {
		if err := b.nextDocument(key, number); err != nil {
			return err
		}
	}
	b.keys = append(b.keys, keyAt{key, number})
	if key == "items" && isBlank(line[len(match[0]):]) {
		b.start(readingItemsKey, number)
	} else {
		b.start(readingField, number)
	}
	b.pending.add(line)
	return nil
}

func (b *blockDocument) start(what reading, line int) {
	b.reading, b.pending = what, chunk{line: line, text: b.pending.text[:0]}
}

func (b *blockDocument) nextDocument(repeated string, line int) error {
	// kubectl sorts keys, so the next object may have begun earlier, as an Event does with "action".
	own := len(b.keys)
	for repeated == "apiVersion" && own > 0 && b.keys[own-1].name < repeated {
		own--
	}
	previous := b.doc
	b.doc, b.keys = newDocument(line), slices.Clone(b.keys[own:])
	for _, key := range b.keys {
		b.doc.line = min(b.doc.line, key.line)
		b.doc.fields[key.name] = previous.fields[key.name]
		delete(previous.fields, key.name)
	}
	return b.scanner.accept(previous)
}

func (b *blockDocument) flush() error {
	what := b.reading
	b.reading = readingNothing
	switch what {
	case readingNothing:
		return nil
	case readingItemsKey:
		return cutShort(b.doc.line, `nothing follows "items:"`)
	}
	value, err := b.scanner.yaml.convert(b.pending)
	if err != nil {
		return err
	}
	if what == readingItem {
		// The chunk is a sequence of one.
		return b.scanner.addItem(b.doc, item{line: b.pending.line, value: value[1 : len(value)-1]})
	}
	var field fields
	if json.Unmarshal(value, &field) != nil || len(field) != 1 {
		return invalidYAML(b.pending.line, "")
	}
	maps.Copy(b.doc.fields, field)
	return nil
}

func (b *blockDocument) end() error {
	if err := b.flush(); err != nil {
		return err
	}
	return b.scanner.accept(b.doc)
}
