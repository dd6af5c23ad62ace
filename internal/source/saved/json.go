package saved

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// readJSON reads a JSON object or array, after its opening, one field or item at a time.
func (s *scanner) readJSON(opening rune, start int) error {
	decoder := jsontext.NewDecoder(io.MultiReader(strings.NewReader(string(opening)), s.text))
	doc, read := newDocument(start), s.readJSONFields
	if opening == '[' {
		doc.isBare, read = true, s.readJSONItems
	}
	if err := read(decoder, doc); err != nil {
		return s.jsonError(err)
	}
	// The decoder stopped within the last fragment that it was given.
	s.text.skip(-len(decoder.UnreadBuffer()))
	return s.accept(doc)
}

func (s *scanner) readJSONFields(decoder *jsontext.Decoder, doc *document) error {
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == '}' {
			return err
		}
		key := token.String()
		if key == "items" && decoder.PeekKind() == '[' {
			err = s.readJSONItems(decoder, doc)
		} else {
			var value jsontext.Value
			value, err = decoder.ReadValue()
			doc.fields[key] = value.Clone()
		}
		if err != nil {
			return err
		}
	}
}

func (s *scanner) readJSONItems(decoder *jsontext.Decoder, doc *document) error {
	doc.hasItems = true
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		line := s.text.line
		value, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		if err := s.addItem(doc, item{line: line, value: value.Clone()}); err != nil {
			return err
		}
	}
	_, err := decoder.ReadToken()
	return err
}

// jsonError replaces the decoder's messages, which quote the input.
func (s *scanner) jsonError(err error) error {
	line := s.text.line
	if own, ok := errors.AsType[*parseError](err); ok {
		return own
	}
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return unrecognised.at(line, "the JSON was cut short here; %s", saveAgain)
	case !isSyntax:
		return cmp.Or(s.text.err, err)
	case errors.Is(err, jsontext.ErrDuplicateName):
		return repeatedKey(line)
	case strings.Contains(syntax.Err.Error(), "invalid UTF-8"):
		return notText(line)
	case strings.Count(string(syntax.JSONPointer), "/") > MaxDepth:
		return tooDeep(line)
	}
	return unrecognised.at(line, "the file is damaged or was cut short: invalid JSON")
}

func repeatedKey(line int) error {
	return unrecognised.at(line, "the file is damaged or was cut short: a key is repeated")
}
