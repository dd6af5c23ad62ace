package saved

import (
	"bytes"
	"errors"
	"io"
	"regexp"
)

var arrayStart = regexp.MustCompile(`^\s*\[\s*(?:[{\]]|$)`)

// scanner splits one file into documents. A YAML parser cannot: output appended with >> is not valid YAML, and the
// parse tree of a whole List takes many times the size of the file.
type scanner struct {
	text *lineReader
	yaml yamlConverter
	// block is the YAML document being read, if any.
	block *blockDocument

	documents int
	content
}

type content struct {
	objects []*object
	// emptyLists are the kinds of its typed Lists that have no items.
	emptyLists []groupKind
	// index is set in the index of a snapshot.
	index fields
}

func scan(file io.Reader, budget *budget) (content, error) {
	s := &scanner{text: newLineReader(file, budget), yaml: yamlConverter{budget, map[string]chunk{}}}
	for {
		rest, err := s.text.peek()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = s.step(rest)
		}
		if err != nil {
			return content{}, err
		}
	}
	if err := s.endBlock(); err != nil {
		return content{}, err
	}
	if s.documents == 0 {
		return content{}, noOutput.at(max(s.text.line, 1), "the file is empty or has only comments and warnings; %s", saveAgain)
	}
	return s.content, nil
}

// step reads a marker, a line, or a whole document in braces.
func (s *scanner) step(rest []byte) error {
	switch {
	case bytes.HasPrefix(rest, []byte(utf8BOM)):
		s.text.skip(len(utf8BOM))
		return nil
	case startsWithWord(rest, "---"), startsWithWord(rest, "..."):
		s.text.skip(len("---"))
		return s.endBlock()
	case rest[0] == '{', s.block == nil && bytes.HasPrefix(bytes.TrimLeft(rest, " \t"), []byte("{")):
		if err := s.endBlock(); err != nil {
			return err
		}
		s.text.skip(bytes.IndexByte(rest, '{') + 1)
		return s.readBraces()
	case s.block == nil && arrayStart.Match(rest):
		s.text.skip(bytes.IndexByte(rest, '[') + 1)
		return s.readJSON('[', s.text.line)
	}
	line, err := s.text.readLine()
	if err != nil {
		return err
	}
	return s.addLine(line)
}

func (s *scanner) addLine(line []byte) error {
	if s.block == nil {
		if isBlank(line) || bytes.HasPrefix(line, []byte("%YAML ")) {
			return nil
		}
		if harmless, err := isKubectlNotice(bytes.TrimLeft(line, " "), s.text.line); harmless || err != nil {
			return err
		}
		s.block = &blockDocument{scanner: s, margin: indentOf(line), doc: newDocument(s.text.line)}
	}
	return s.block.addLine(line, s.text.line)
}

func (s *scanner) endBlock() error {
	block := s.block
	if block == nil {
		return nil
	}
	s.block = nil
	return block.end()
}

// readBraces reads a document whose opening brace has been consumed. JSON quotes its keys; YAML in flow
// style, as from kubectl get -o kyaml, does not.
func (s *scanner) readBraces() error {
	start := s.text.line
	for {
		rest, err := s.text.peek()
		if err != nil {
			return s.jsonError(err)
		}
		content := bytes.TrimLeft(rest, " \t\r\n")
		switch {
		case len(content) == 0:
			s.text.skip(len(rest))
		case content[0] == '"' || content[0] == '}':
			return s.readJSON('{', start)
		default:
			return s.readFlow(start)
		}
	}
}

// readFlow reads YAML in flow style, which goes on for as long as its lines are indented.
func (s *scanner) readFlow(start int) error {
	flow := chunk{line: s.text.line, text: []byte("{")}
	for {
		line, err := s.text.readLine()
		if err != nil {
			return err
		}
		flow.add(line)
		rest, err := s.text.peek()
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if err != nil || bytes.HasPrefix(line, []byte("}")) || bytes.IndexByte([]byte(" \t\r\n#]}"), rest[0]) < 0 {
			break
		}
	}
	value, err := s.yaml.convert(flow)
	if err != nil {
		return err
	}
	doc, err := documentOf(value, start)
	if err != nil {
		return err
	}
	return s.accept(doc)
}

// addItem keeps an item until its List has proved to be whole.
func (s *scanner) addItem(doc *document, next item) error {
	if next.value.Kind() != '{' {
		return unrecognised.at(next.line, "the List is damaged or was cut short: this item is not an object")
	}
	doc.items = append(doc.items, next)
	return s.text.endObject()
}

func (s *scanner) accept(doc *document) error {
	s.documents++
	if doc.isIndex() {
		s.index = doc.fields
		return s.text.endObject()
	}
	objects, err := doc.objects()
	if err != nil {
		return err
	}
	if kind := doc.itemType(); len(objects) == 0 && kind.Kind != "" {
		s.emptyLists = append(s.emptyLists, kind.groupKind())
	}
	s.objects = append(s.objects, objects...)
	s.text.budget.objects -= max(len(objects)-len(doc.items)-1, 0)
	return s.text.endObject()
}

func strayLine(number int) error {
	return unrecognised.at(number, "this is not part of a Kubernetes object: the file was cut short, "+
		"or is not the output of kubectl get -o yaml or -o json")
}

func startsWithWord(line []byte, word string) bool {
	rest, ok := bytes.CutPrefix(line, []byte(word))
	return ok && (len(rest) == 0 || bytes.IndexByte([]byte(" \t\r\n"), rest[0]) >= 0)
}

// isBlank reports whether a line holds at most a comment.
func isBlank(line []byte) bool {
	line = bytes.TrimLeft(line, " \t")
	return len(line) == 0 || line[0] == '#'
}

func indentOf(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }
