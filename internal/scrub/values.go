package scrub

import (
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

var (
	secretKey = regexp.MustCompile(`(?i)pass|pwd|secret|token|key|credential|auth|dsn|private|salt|licen[sc]e|connection`)
	// Keys like these hold the name of a Secret, which a finding has to be able to print.
	referenceKey = regexp.MustCompile(`(?i)^existing|(name|namespace|ref|refs|path|type|mode|method|kind)$|^(key|topologyKey)$`)
	objectName   = regexp.MustCompile(`^[a-z]+[0-9]{0,2}(-[a-z]*[0-9]{0,2})*$`)
)

// AddValues registers the Helm values, given as YAML or JSON, that a controller's message must not repeat:
// those under a key that suggests a credential, and those that look generated.
// Other values are names, images and addresses, which are what a diagnosis is made of.
func (s *Scrubber) AddValues(document []byte) {
	var root yaml.Node
	if yaml.Unmarshal(document, &root) != nil {
		// A parser's complaint about broken values quotes them.
		for line := range strings.Lines(string(document)) {
			_, value, _ := strings.Cut(line, ":")
			s.Add(strings.Trim(value, " \t\r\n\"'[]{}"))
		}
		return
	}
	s.addNode(&root, "", false)
}

func (s *Scrubber) addNode(node *yaml.Node, key string, underSecretKey bool) {
	switch node.Kind {
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			s.addNode(node.Content[i+1], node.Content[i].Value, secretKey.MatchString(key))
		}
	case yaml.ScalarNode:
		named := secretKey.MatchString(key) || underSecretKey && !objectName.MatchString(node.Value)
		if !referenceKey.MatchString(key) && (named || looksGenerated(node.Value)) {
			s.Add(node.Value)
		}
	default:
		for _, child := range node.Content {
			s.addNode(child, key, underSecretKey)
		}
	}
}

func looksGenerated(value string) bool {
	return len(value) >= 12 && !strings.ContainsAny(value, " .:") && !objectName.MatchString(value) &&
		strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
}

// AddEveryValue registers all Helm values, except those that occur in the given names.
// It suits one message that may be about any of them, and not a whole report.
func (s *Scrubber) AddEveryValue(document []byte, names string) {
	var root yaml.Node
	if yaml.Unmarshal(document, &root) != nil {
		return
	}
	for nodes := []*yaml.Node{&root}; len(nodes) > 0; nodes = nodes[1:] {
		node := nodes[0]
		if node.Kind == yaml.ScalarNode && !strings.Contains(names, node.Value) {
			s.Add(node.Value)
		}
		for i, child := range node.Content {
			if isKey := node.Kind == yaml.MappingNode && i%2 == 0; !isKey {
				nodes = append(nodes, child)
			}
		}
	}
}

// AddGenerated registers those of a Secret's values that are more than a word or a name. Charts keep
// user, host and database names in Secrets too, and masking those would mask the objects named after them.
func (s *Scrubber) AddGenerated(values ...string) {
	// A bootstrap token's id, which is public, has six characters.
	const shortestGenerated = 7
	for _, value := range values {
		if len(value) >= shortestGenerated && !objectName.MatchString(value) {
			s.Add(value)
		}
	}
}
