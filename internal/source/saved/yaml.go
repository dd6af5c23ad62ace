package saved

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"
)

var (
	aliasName   = regexp.MustCompile(`\*[\w-]+`)
	parserError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)
	// The parser's messages that start this way are constants.
	fixedWording = regexp.MustCompile(`^(?:could not find|did not find|found|mapping|block sequence|control characters|invalid|incomplete) [ -~]*$`)
)

// yamlConverter turns the chunks of one file into JSON.
type yamlConverter struct {
	budget *budget
	// anchors outlive their chunk, because tools that rewrite a List share values between its items.
	anchors map[string]jsontext.Value
	// lineOffset turns the parser's line into the file's.
	lineOffset int
	out        []byte
}

// convert returns a whole chunk as JSON.
func (c *yamlConverter) convert(from chunk) (jsontext.Value, error) {
	root, err := c.parse(from)
	if err != nil {
		return nil, err
	}
	return c.toJSON(root)
}

// convertEntry returns the value of a chunk that is one "key: value" or one "- value".
func (c *yamlConverter) convertEntry(from chunk) (jsontext.Value, error) {
	root, err := c.parse(from)
	if err != nil {
		return nil, err
	}
	entries := len(root.Content)
	if root.Kind == yaml.MappingNode {
		entries /= 2
	}
	if entries != 1 {
		return nil, invalidYAML(from.line, "")
	}
	return c.toJSON(root.Content[len(root.Content)-1])
}

func (c *yamlConverter) toJSON(node *yaml.Node) (jsontext.Value, error) {
	c.out = c.out[:0]
	if err := c.write(node, "", 1); err != nil {
		return nil, err
	}
	return bytes.Clone(c.out), nil
}

func (c *yamlConverter) parse(from chunk) (*yaml.Node, error) {
	// The parser refuses an alias whose anchor it has not seen, so a first document declares those of
	// earlier chunks. It also keeps the chunk off line 1, which the parser leaves out of its messages.
	preamble := []byte("[")
	if len(c.anchors) > 0 {
		for _, alias := range aliasName.FindAll(from.text, -1) {
			if c.anchors[string(alias[1:])] != nil {
				preamble = fmt.Appendf(preamble, "&%s 0,", alias[1:])
			}
		}
	}
	preamble = append(preamble, "]\n---\n"...)
	c.lineOffset = from.line - 3

	decoder := yaml.NewDecoder(io.MultiReader(bytes.NewReader(preamble), bytes.NewReader(from.text)))
	var documents [3]yaml.Node
	for i := range documents {
		err := decoder.Decode(&documents[i])
		if i == 2 && errors.Is(err, io.EOF) {
			return documents[1].Content[0], nil
		}
		if err != nil {
			return nil, c.parseProblem(err, from)
		}
	}
	return nil, invalidYAML(from.line, "")
}

func (c *yamlConverter) parseProblem(err error, from chunk) error {
	line, message := from.line, ""
	if match := parserError.FindStringSubmatch(err.Error()); match != nil {
		message = match[2]
		if number, err := strconv.Atoi(match[1]); err == nil {
			last := from.line + bytes.Count(from.text, []byte("\n")) - 1
			line = min(max(number+c.lineOffset, from.line), last)
		}
	}
	switch {
	case strings.HasPrefix(message, "exceeded max depth"):
		return tooDeep(line)
	case strings.HasPrefix(message, "unknown anchor"):
		return invalidYAML(line, "an alias has no anchor")
	case fixedWording.MatchString(message):
		return invalidYAML(line, message)
	}
	return invalidYAML(line, "")
}

func invalidYAML(line int, detail string) error {
	if detail != "" {
		detail = " (" + detail + ")"
	}
	return unrecognisedAt(line, "the file is damaged or was cut short: invalid YAML%s", detail)
}

func (c *yamlConverter) lineOf(node *yaml.Node) int { return node.Line + c.lineOffset }

// write appends the node, which is the value of key if it is in a map.
func (c *yamlConverter) write(node *yaml.Node, key string, depth int) error {
	if depth > MaxDepth+1 {
		return tooDeep(c.lineOf(node))
	}
	start := len(c.out)
	var err error
	switch node.Kind {
	case yaml.MappingNode:
		err = c.writeMapping(node, depth)
	case yaml.SequenceNode:
		err = c.writeSequence(node, depth)
	case yaml.AliasNode:
		err = c.writeAlias(node)
	default:
		c.out = appendScalar(c.out, node, key)
	}
	if err != nil || node.Anchor == "" {
		return err
	}
	if err := c.spend(len(c.out)-start, node); err != nil {
		return err
	}
	if c.anchors == nil {
		c.anchors = map[string]jsontext.Value{}
	}
	c.anchors[node.Anchor] = bytes.Clone(c.out[start:])
	return nil
}

func (c *yamlConverter) writeAlias(node *yaml.Node) error {
	value := c.anchors[node.Value]
	if value == nil {
		return invalidYAML(c.lineOf(node), "an alias refers to itself or to a key")
	}
	if err := c.spend(len(value), node); err != nil {
		return err
	}
	c.out = append(c.out, value...)
	return nil
}

func (c *yamlConverter) spend(size int, node *yaml.Node) error {
	if c.budget.aliasBytes -= size; c.budget.aliasBytes < 0 {
		return problemAt(c.lineOf(node), "YAML aliases expand beyond the limit of %d MiB", MaxAliasSize>>20)
	}
	return nil
}

func (c *yamlConverter) writeSequence(node *yaml.Node, depth int) error {
	c.out = append(c.out, '[')
	for i, element := range node.Content {
		if i > 0 {
			c.out = append(c.out, ',')
		}
		if err := c.write(element, "", depth+1); err != nil {
			return err
		}
	}
	c.out = append(c.out, ']')
	return nil
}

func (c *yamlConverter) writeMapping(node *yaml.Node, depth int) error {
	c.out = append(c.out, '{')
	written := map[string]bool{}
	writeKey := func(key string) {
		if len(written) > 0 {
			c.out = append(c.out, ',')
		}
		written[key] = true
		c.out = append(appendString(c.out, key), ':')
	}
	var inherited fields
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		var err error
		switch {
		case key.Kind != yaml.ScalarNode:
			err = invalidYAML(c.lineOf(key), "a key is not text")
		case written[key.Value]:
			err = repeatedKey(c.lineOf(key))
		case key.Tag == "!!merge" && value.Kind != yaml.ScalarNode:
			inherited, err = c.merge(inherited, value, depth)
		default:
			writeKey(key.Value)
			err = c.write(value, key.Value, depth+1)
		}
		if err != nil {
			return err
		}
	}
	if len(inherited) > 0 {
		for _, key := range slices.Sorted(maps.Keys(inherited)) {
			if !written[key] {
				writeKey(key)
				c.out = append(c.out, inherited[key]...)
			}
		}
	}
	c.out = append(c.out, '}')
	return nil
}

// merge adds the fields that "<<" brings in. Of several maps, the first to have a key wins.
func (c *yamlConverter) merge(into fields, node *yaml.Node, depth int) (fields, error) {
	sources := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		sources = node.Content
	}
	if into == nil {
		into = fields{}
	}
	for _, from := range sources {
		start := len(c.out)
		if err := c.write(from, "", depth+1); err != nil {
			return nil, err
		}
		if err := c.spend(len(c.out)-start, from); err != nil {
			return nil, err
		}
		var merged fields
		if json.Unmarshal(c.out[start:], &merged) != nil {
			return nil, invalidYAML(c.lineOf(from), "only maps can be merged")
		}
		c.out = c.out[:start]
		for key, value := range merged {
			if into[key] == nil {
				into[key] = value
			}
		}
	}
	return into, nil
}
