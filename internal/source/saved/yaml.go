package saved

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

var (
	anchor        = regexp.MustCompile(`&([\w-]+)`)
	unknownAnchor = regexp.MustCompile(`^yaml: unknown anchor '(.*)' referenced$`)
	errorLine     = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?line (\d+): `)
	// The parser's messages that start this way are constants. Any other may quote the input.
	fixedWording = regexp.MustCompile(`^(?:could not find|did not find|found|mapping|block sequence|control characters) [ -~]*$`)
)

// yamlConverter turns the chunks of one file into JSON, as kubectl would read them.
type yamlConverter struct {
	budget *budget
	// anchored has the chunks that may define each anchor. Tools that rewrite a List share values between its items.
	anchored map[string]chunk
}

func (c *yamlConverter) convert(from chunk) (jsontext.Value, error) {
	// Chunks that define the anchors which this one uses are put before it, in one sequence.
	chunks := []chunk{from}
	for {
		text := from.text
		if len(chunks) > 1 {
			text = asSequence(chunks)
		}
		value, err := c.toJSON(text, from.line)
		if err != nil {
			definition, found := c.definitionFor(err)
			at, included := slices.BinarySearchFunc(chunks, definition, func(a, b chunk) int { return a.line - b.line })
			if !found || included {
				return nil, yamlError(err, from)
			}
			chunks = slices.Insert(chunks, at, definition)
			continue
		}
		c.rememberAnchors(from)
		if len(chunks) == 1 {
			return value, nil
		}
		var all []jsontext.Value
		if json.Unmarshal(value, &all) != nil {
			return nil, tooDeep(from.line)
		}
		return all[len(all)-1], nil
	}
}

func (c *yamlConverter) toJSON(text []byte, line int) (jsontext.Value, error) {
	if !bytes.ContainsRune(text, '*') || !anchor.Match(text) {
		return yaml.YAMLToJSONStrict(text)
	}
	var root yamlv3.Node
	if err := yamlv3.Unmarshal(text, &root); err != nil {
		return nil, err
	}
	// The parser limits how many aliases there are, but not how much they stand for.
	if !c.aliasesFit(&root, false, 0) {
		return nil, tooManyAliases(line)
	}
	// To a strict parser, a key that overrides a merged one is repeated.
	return yaml.YAMLToJSON(text)
}

func (c *yamlConverter) aliasesFit(node *yamlv3.Node, inAlias bool, hops int) bool {
	if inAlias {
		c.budget.aliasBytes -= len(node.Value) + len(`"",`)
	}
	if c.budget.aliasBytes < 0 || hops > MaxDepth {
		return false
	}
	if node.Alias != nil {
		return c.aliasesFit(node.Alias, true, hops+1)
	}
	return !slices.ContainsFunc(node.Content, func(child *yamlv3.Node) bool { return !c.aliasesFit(child, inAlias, hops) })
}

func (c *yamlConverter) rememberAnchors(from chunk) {
	matches := anchor.FindAllSubmatch(from.text, -1)
	if len(matches) > 0 {
		from.text = bytes.Clone(from.text)
	}
	for _, match := range matches {
		c.anchored[string(match[1])] = from
	}
}

// definitionFor returns the chunk that defines the anchor which the error calls unknown.
func (c *yamlConverter) definitionFor(err error) (definition chunk, found bool) {
	if match := unknownAnchor.FindStringSubmatch(err.Error()); match != nil {
		definition, found = c.anchored[match[1]]
	}
	return definition, found
}

func asSequence(chunks []chunk) (text []byte) {
	for _, each := range chunks {
		text = append(text, "-\n"...)
		for line := range bytes.Lines(each.text) {
			text = append(append(text, ' '), line...)
		}
	}
	return text
}

// yamlError replaces the parser's messages, which may quote the input.
func yamlError(err error, from chunk) error {
	if _, own := errors.AsType[*parseError](err); own {
		return err
	}
	line, message := from.line, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := errorLine.FindStringSubmatch(err.Error()); match != nil {
		number, _ := strconv.Atoi(match[1])
		line += max(0, min(number, bytes.Count(from.text, []byte("\n")))-1)
		message = err.Error()[len(match[0]):]
	}
	switch {
	case strings.Contains(message, "exceeded max depth"):
		return tooDeep(line)
	case strings.Contains(message, "excessive aliasing"):
		return tooManyAliases(line)
	case strings.Contains(message, "already set in map"):
		return repeatedKey(line)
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
	return unrecognised.at(line, "the file is damaged or was cut short: invalid YAML%s", detail)
}
