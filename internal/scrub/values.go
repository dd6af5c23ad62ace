package scrub

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

var (
	secretKey = regexp.MustCompile(`(?i)pass|pwd|secret|token|key|credential|auth|dsn|private|salt|licen[sc]e|connection`)
	// Keys like these hold the name of a Secret, which a finding has to be able to print.
	referenceKey = regexp.MustCompile(`(?i)^existing|(name|nameOverride|namespace|ref|refs|path|type|mode|method|kind|class|pullSecrets?)$|^(key|topologyKey)$`)
	imageKey     = regexp.MustCompile(`(?i)(image|^tag|imageTag|repository|registry|version|digest)$`)
	quantity     = regexp.MustCompile(`^[\d.]+[A-Za-z]{0,2}$`)
)

// value is one scalar of a release's values.
type value struct {
	text string
	// key is the nearest above it, and parent the one above that.
	key, parent string
}

// AddValues registers the Helm values, given as YAML or JSON, that a controller's message must not repeat:
// those under a key that suggests a credential, and those that look generated or like a password.
// Other values are names, images and addresses, which are what a diagnosis is made of.
func (s *Scrubber) AddValues(document []byte) {
	for _, v := range valuesIn(document) {
		s.addValue(v)
	}
}

// AddValue is AddValues for one value, and the path that it is set at.
func (s *Scrubber) AddValue(path, text string) { s.addValue(value{text: text, key: path}) }

// addValue registers a value that is secret, and the credentials within any value, such as a URL's password.
func (s *Scrubber) addValue(v value) {
	if v.isSecret() {
		s.Add(v.text)
	}
	s.addCredentialsIn(v.text)
}

func (s *Scrubber) addCredentialsIn(text string) {
	text = Plain(text)
	for _, at := range credentialsIn(text) {
		credential := text[at.start:at.end]
		s.Add(credential, strings.TrimRight(credential, ";,)"))
		if _, password, hasUser := strings.Cut(credential, ":"); hasUser {
			unescaped, _ := url.PathUnescape(password)
			s.Add(password, unescaped)
		}
	}
}

// AddQuoted registers each of the Helm values that a message repeats, whatever it looks like, except names and images.
func (s *Scrubber) AddQuoted(document []byte, message string) {
	message = Plain(message)
	for _, v := range valuesIn(document) {
		if !v.isName() && strings.Contains(message, Plain(v.text)) {
			s.Add(v.text)
		}
	}
}

func valuesIn(document []byte) (values []value) {
	var root yaml.Node
	if yaml.Unmarshal(document, &root) == nil {
		return appendValues(nil, &root, "", "")
	}
	// A parser's complaint about broken values can quote any of them.
	for line := range strings.Lines(string(document)) {
		_, text, _ := strings.Cut(line, ":")
		values = append(values, value{text: strings.Trim(text, " \t\r\n\"'[]{}"), key: "secret"})
	}
	return values
}

func appendValues(values []value, node *yaml.Node, key, parent string) []value {
	switch node.Kind {
	case yaml.ScalarNode:
		if len(node.Value) >= shortestSecret {
			values = append(values, value{node.Value, key, parent})
		}
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			values = appendValues(values, node.Content[i+1], keyAt(node, i), key)
		}
	default:
		for _, child := range node.Content {
			values = appendValues(values, child, key, parent)
		}
	}
	return values
}

// keyAt is a mapping's key. In an env list, the key of a value is the name beside it.
func keyAt(mapping *yaml.Node, at int) string {
	key := mapping.Content[at].Value
	for i := 0; key == "value" && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == "name" {
			return mapping.Content[i+1].Value
		}
	}
	return key
}

func (v value) isName() bool {
	if imageKey.MatchString(v.key) {
		return true
	}
	// "key" is as often an API key as a key of a Secret.
	mayBeCredential := v.key == "key" || v.text != strings.ToLower(v.text)
	return referenceKey.MatchString(v.key) && (!mayBeCredential || !looksRandom(v.text))
}

func (v value) isSecret() bool {
	underSecretKey := secretKey.MatchString(v.key) || secretKey.MatchString(v.parent) && !objectName.MatchString(v.text)
	return (underSecretKey || looksRandom(v.text)) && !v.isName()
}

// looksRandom reports whether a value looks generated, or like a password that somebody chose.
func looksRandom(text string) bool {
	// Of an address, only the credentials are secret, and those are found by their shape.
	if strings.Contains(text, " ") || strings.Contains(text, "://") || quantity.MatchString(text) {
		return false
	}
	has := func(class func(rune) bool) bool { return strings.ContainsFunc(text, class) }
	if has(unicode.IsUpper) && has(unicode.IsLower) {
		return hasRandomWord(text) || has(func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-_/", r) })
	}
	const shortestGenerated = 12
	isHostOrName := strings.ContainsAny(text, ".:") || objectName.MatchString(text)
	return len(text) >= shortestGenerated && !isHostOrName && has(unicode.IsDigit) && has(unicode.IsLetter)
}

// AddGenerated registers those of a Secret's values that are more than a word or a name. Charts keep
// user, host and database names in Secrets too, and masking those would mask the objects named after them.
func (s *Scrubber) AddGenerated(values ...string) {
	// A bootstrap token's id, which is public, has six characters.
	const shortestGenerated = 7
	for _, value := range values {
		if len(value) >= shortestGenerated && !objectName.MatchString(value) {
			s.Add(value)
			s.addCredentialsIn(value)
		}
	}
}
